"""A review's timeline: right digits against time, with the stalls and the mistakes."""

from dataclasses import dataclass

from progress.reviews.analysis import GameReview

WIDTH, HEIGHT = 1000, 100


@dataclass(frozen=True)
class ReviewChart:
    """SVG paths, in a box of WIDTH by HEIGHT."""

    curve: str
    stalls: str
    # A dot on the curve where each was made, and a line along the foot for as long as it stood.
    mistakes: str
    standing: str


def review_chart(review: GameReview, end_ms: int, blanks: int) -> ReviewChart:
    def x(ms: int) -> int:
        return WIDTH * ms // max(end_ms, 1)

    def y(right: int) -> int:
        return HEIGHT - HEIGHT * right // max(blanks, 1)

    def right_after(move: int) -> int:
        return next(moment.right for moment in reversed(review.timeline) if moment.move <= move)

    steps = "".join(f"H{x(moment.at_ms)}V{y(moment.right)}" for moment in review.timeline)
    return ReviewChart(
        curve=f"M0 {HEIGHT}{steps}H{WIDTH}V{HEIGHT}Z",
        stalls="".join(
            f"M{x(stall.start_ms)} 0H{x(stall.start_ms + stall.ms)}V{HEIGHT}H{x(stall.start_ms)}Z"
            for stall in review.stalls
        ),
        mistakes="".join(
            f"M{x(mistake.at_ms)} {y(right_after(mistake.move))}h0" for mistake in review.mistakes
        ),
        standing="".join(
            f"M{x(mistake.at_ms)} {HEIGHT}H{x(mistake.at_ms + mistake.stood_ms)}"
            for mistake in review.mistakes
        ),
    )
