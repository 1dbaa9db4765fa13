"""The collections that `regress fetch` knows by name."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Published:
    url: str
    sha256: str
    folder: str  # of the suites, inside the archive
    licence: str
    default: tuple[str, ...]  # the suites that the collection's name stands for
    others: tuple[str, ...]


CATALOGUE = {
    "gnugo": Published(
        url="https://ftp.gnu.org/gnu/gnugo/gnugo-3.8.tar.gz",
        sha256="da68d7a65f44dcf6ce6e4e630b6f6dd9897249d34425920bfdd4e07ff1866a72",
        folder="gnugo-3.8/regression",
        licence="GPL-3.0-or-later, by the GNU Go team",
        default=tuple(
            """
            13x13 13x13b 13x13c 9x9 STS-RV_0 STS-RV_1 STS-RV_Misc STS-RV_e arb arend arend2
            arion atari_atari auto01 auto02 auto03 auto04 auto_handtalk blunder break_in buzco
            capture century2002 cgf2004 connect connection dniwog ego endgame filllib gifu03
            gifu05 global golife gunnar handtalk heikki joseki kgs lazarus ld_owl manyfaces
            manyfaces1 nando neurogo nicklas1 nicklas2 nicklas3 nicklas4 nicklas5 niki
            ninestones nngs nngs1 nngs2 nngs3 nngs4 olympiad2004 optics owl owl1 reading rosebud
            safety seki semeai strategy strategy2 strategy3 strategy4 strategy5 tactics tactics1
            thrash tiny trevor trevora trevorb trevorc trevord unconditional vie viking
            """.split()
        ),
        others=("endgame1", "newscore", "score", "score2"),
    )
}


def publisher_of(name: str) -> str | None:
    """The collection that a name such as `gnugo`, `gnugo/trevora` or `nngs1` belongs to."""
    for collection, published in CATALOGUE.items():
        if name.partition("/")[0] == collection or name in published.default + published.others:
            return collection
    return None
