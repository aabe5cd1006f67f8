"""How far each region can be trusted, and why not."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import exp, log

from gliomaseg.contract import FlagCode, Region, Remark
from gliomaseg.contract.report import remark
from gliomaseg.core.model.description import Decision, RegionDecision, Sign

# Usual values, at which a sign is zero.
_USUAL_ERROR, _USUAL_DISAGREEMENT, _USUAL_MM3, _USUAL_ENHANCING_SHARE = 0.08, 0.06, 15_000, 0.6
_LEAST_ERROR = 0.01
_NOTABLE_MISS_MM3 = 200
_REASONS = {
    Sign.UNCERTAIN: "much of it is uncertain",
    Sign.UNSTABLE: "a mirrored second look draws it differently",
    Sign.SMALL: "it is small",
    Sign.NON_ENHANCING: "little of the tumour is seen to enhance",
    Sign.SCATTERED: "it lies in several pieces",
}


@dataclass(frozen=True)
class Evidence:
    """What a prediction shows of one region."""

    marked_mm3: float
    largest_piece_mm3: float
    expected_mm3: float  # the sum of its probabilities
    expected_inside_mm3: float  # and of those that are marked
    disagreement: float | None  # one minus the Dice between two passes, if there were two

    @property
    def implied_error(self) -> float:
        """One minus the Dice that the mask would have if the probabilities were exact."""
        return 1 - 2 * self.expected_inside_mm3 / (self.marked_mm3 + self.expected_mm3)

    @property
    def hint_of_presence(self) -> float:
        return log((self.expected_mm3 + 1) / _NOTABLE_MISS_MM3)


def signs_of(region: Region, evidence: Mapping[Region, Evidence]) -> dict[Sign, float]:
    """For a region that is not empty. Each is zero for a usual tumour, and higher is worse."""
    own = evidence[region]
    core, enhancing = evidence.get(Region.TUMOUR_CORE), evidence.get(Region.ENHANCING_TUMOUR)
    enhancing_share = enhancing.marked_mm3 / max(core.marked_mm3, 1) if core and enhancing else 0
    disagreement = _USUAL_DISAGREEMENT if own.disagreement is None else own.disagreement
    return {
        Sign.UNCERTAIN: log(max(own.implied_error, _LEAST_ERROR) / _USUAL_ERROR),
        Sign.UNSTABLE: log(max(disagreement, _LEAST_ERROR) / _USUAL_DISAGREEMENT),
        Sign.SMALL: max(log(_USUAL_MM3 / own.marked_mm3), 0),
        Sign.NON_ENHANCING: max(1 - enhancing_share / _USUAL_ENHANCING_SHARE, 0),
        Sign.SCATTERED: 1 - own.largest_piece_mm3 / own.marked_mm3,
    }


def expected_dice(
    region: Region, evidence: Mapping[Region, Evidence], rule: RegionDecision
) -> float:
    assert rule.error_scale
    weighted = sum(_weighted_signs(region, evidence, rule).values())
    return max(1 - rule.error_scale * evidence[region].implied_error * exp(weighted), 0)


def absence_probability(evidence: Evidence, rule: RegionDecision) -> float:
    log_odds, slope = rule.absence
    return 1 / (1 + exp(-log_odds - slope * evidence.hint_of_presence))


def judge(
    evidence: Mapping[Region, Evidence], decision: Decision
) -> tuple[dict[Region, float], dict[Region, float]]:
    """The Dice to expect of each drawn region, and each empty one's probability of being absent."""
    rules = {region: decision[region] for region in evidence if decision[region].error_scale}
    drawn = [region for region in rules if evidence[region].marked_mm3]
    return (
        {r: round(expected_dice(r, evidence, rules[r]), 3) for r in drawn},
        {r: round(absence_probability(evidence[r], rules[r]), 3) for r in rules if r not in drawn},
    )


def confidence_flags(evidence: Mapping[Region, Evidence], decision: Decision) -> Iterator[Remark]:
    confidence, absence = judge(evidence, decision)
    for region, stated in (confidence | absence).items():
        rule = decision[region]
        if stated >= rule.review_below:
            continue
        if region in absence:
            if region is not Region.WHOLE_TUMOUR and Region.WHOLE_TUMOUR in absence:
                continue  # without a tumour, only whether there is one is in doubt
            text = f"none was found, but the probability that there is none is only {stated:.2f}"
        else:
            weighted = _weighted_signs(region, evidence, rule)
            weighted[Sign.UNCERTAIN] += signs_of(region, evidence)[Sign.UNCERTAIN]
            reason = _REASONS[max(weighted, key=weighted.__getitem__)]
            text = (
                f"the model expects a Dice of only {stated:.2f}, since {reason}; check this outline"
            )
        yield remark(FlagCode.LOW_CONFIDENCE, f"{region.display_name}: {text}.", region)


def _weighted_signs(
    region: Region, evidence: Mapping[Region, Evidence], rule: RegionDecision
) -> dict[Sign, float]:
    signs = signs_of(region, evidence)
    return {sign: value * rule.sign_weights.get(sign, 0) for sign, value in signs.items()}
