"""Quiet sounds, made on the spot so that there is nothing to download."""

from typing import Any

from js import window

from fan.engine.moves import HOME, Move
from fan.modes.scene import Change, Event
from fan.session.session import Session

_VOLUME = 0.07
# Each is a series of (hertz, seconds).
_PLACE = ((240, 0.07),)
_HOME = ((660, 0.16),)
_BACK = ((190, 0.07),)
_REFUSED = ((140, 0.08), (120, 0.1))
_DEAL = ((260, 0.05), (300, 0.05), (340, 0.05), (380, 0.05))
_WIN = ((523, 0.14), (659, 0.14), (784, 0.14), (1047, 0.6))


class Sounds:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._audio: Any = None

    def refuse(self) -> None:
        self._play(_REFUSED)

    def update(self, change: Change, *, is_win: bool) -> None:
        if change.event is Event.PLAYED:
            move = change.turn[0]
            tune = _DEAL if not isinstance(move, Move) else _HOME if move.to == HOME else _PLACE
            self._play(_WIN if is_win else tune)
        else:
            self._play(_DEAL if change.event is Event.OPENED else _BACK)

    def _play(self, notes: tuple[tuple[int, float], ...]) -> None:
        if not self._session.settings.sounds or not hasattr(window, "AudioContext"):
            return
        audio = self._audio = self._audio or window.AudioContext.new()
        audio.resume()
        start = audio.currentTime
        for hertz, seconds in notes:
            tone, loudness = audio.createOscillator(), audio.createGain()
            tone.type, tone.frequency.value = "triangle", hertz
            loudness.gain.setValueAtTime(_VOLUME, start)
            loudness.gain.exponentialRampToValueAtTime(0.001, start + seconds)
            tone.connect(loudness).connect(audio.destination)
            tone.start(start)
            tone.stop(start + seconds)
            start += seconds * 0.8
