"""Prints a benchmark's figures beside their targets."""


def report(measure: str, figure: str, target: str, met: bool) -> bool:
    print(f"{'ok  ' if met else 'MISS'}  {measure}: {figure} (target: {target})", flush=True)
    return met


def report_all(measure: str, results: list[bool]) -> bool:
    return report(measure, f"{sum(results):,} of {len(results):,}", "all", all(results))
