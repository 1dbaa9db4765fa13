"""From chosen tests to results: plan, execute, judge."""
