import click
from click.shell_completion import get_completion_class


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def command(context: click.Context, shell: str) -> None:
    """Print the script that completes commands, suites, tests and engines in SHELL.

    \b
      eval "$(regress completion bash)"      # in ~/.bashrc
      regress completion fish | source       # in ~/.config/fish/config.fish
    """
    completer = get_completion_class(shell)
    assert completer
    print(completer(context.find_root().command, {}, "regress", "_REGRESS_COMPLETE").source())
