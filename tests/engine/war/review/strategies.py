from hypothesis import strategies as st

from wartui_engine.war.setup import OPTIONS, Setup

small_setups = st.builds(
    Setup,
    deal=st.sampled_from(["four-aces", "fair"]),
    ranks=st.integers(2, 5),
    suits=st.integers(1, 5),
    jokers=st.integers(0, 2),
    face_down=st.integers(0, 3),
    short=st.sampled_from(OPTIONS["short"].choices),
    pickup=st.sampled_from(OPTIONS["pickup"].choices),
    won_cards=st.sampled_from(OPTIONS["won-cards"].choices),
    low_beats_high=st.booleans(),
    max_rounds=st.sampled_from([3, 60]),
)
seeds = st.integers(0, 2**64 - 1)
