import numpy as np
import pytest
from support import scattered, two_rooms

import voroflood as vf

SITES = scattered(20, side=9) + 0.5


def play(recorder, frames, nudged_frame=None):
    """Yields the answers of each frame."""
    ground = vf.Map(two_rooms(), context=recorder)
    flood, diagram = vf.Flood(ground, [[18, 2]]), vf.Diagram(SITES, context=recorder)
    crowd = vf.Crowd(SITES.copy(), radii=0.1, map=ground, floods=[flood])
    for frame in frames:
        if frame == nudged_frame:
            crowd.positions[7, 0] += 0.01
        crowd.step(0.1)
        answers = diagram.nearest(crowd.positions, k=2), flood.locate(crowd.positions)
        recorder.end_frame(frame)
        yield crowd.positions.copy(), *answers


def recording_of(frames, nudged_frame=None):
    recorder = vf.Recorder(1 << 20)
    return vf.Recording(b"".join(recorder.take() for _ in play(recorder, frames, nudged_frame)))


def test_a_recording_holds_what_the_program_was_told(tmp_path):
    recorder = vf.Recorder(1 << 20)
    told = list(play(recorder, range(10, 15)))
    recorder.save(tmp_path / "game")
    recording = vf.Recording(tmp_path / "game")
    assert recording.frames == [10, 11, 12, 13, 14]
    for frame, (positions, (distances, ids), flow) in zip(recording.frames, told, strict=True):
        step, nearest, located = recording.calls(frame)[-3:]
        assert (step.kind, nearest.kind, located.kind) == ("step-crowd", "nearest", "flood-locate")
        assert np.array_equal(step.arrays["moved"], positions)
        np.testing.assert_equal(
            nearest.arrays, {"agents": positions, "regions": ids, "distances": distances}
        )
        assert np.array_equal(located.arrays["directions"], flow.directions)


def test_a_comparison_finds_the_first_difference():
    first = recording_of(range(9))
    assert first.compare(first) is None
    assert first.compare(recording_of(range(9))) is None
    difference = first.compare(recording_of(range(9), nudged_frame=4))
    assert difference[:6] == ("inputs", 4, "step-crowd", "agent", 7, "position")
    with pytest.raises(ValueError, match="no frame in common"):
        first.compare(recording_of(range(20, 22)))


def test_a_small_recorder_keeps_the_latest_frames():
    recorder = vf.Recorder(1 << 16)
    assert len(list(play(recorder, range(200)))) == 200
    frames = vf.Recording(recorder.take()).frames
    assert 0 < frames[0] < frames[-1] == 199


def test_a_capture_is_one_frame_and_other_bytes_are_refused():
    assert len(vf.Recording(vf.Diagram(SITES).capture()).frames) == 1
    with pytest.raises(ValueError, match="recording"):
        vf.Recording(b"neither a capture nor anything like one")
