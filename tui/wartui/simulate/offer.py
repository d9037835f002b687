"""The saved run that the app offers to resume at launch."""

from wartui.launch import ResumeOffer


def resume_offer() -> ResumeOffer | None:
    return None
