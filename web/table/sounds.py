"""The sounds of cards, made on the spot so that there is nothing to download.

A card has no pitch. Each of its sounds is noise, shaped by a filter and an envelope: a hiss as it
slides, then a snap of its edge over the dull pat of the table beneath.
"""

from collections.abc import Iterable
from random import uniform
from typing import Any, NamedTuple

from js import Float32Array, Int16Array, window

from fan.engine.moves import HOME, REDEAL, Move
from fan.modes.scene import Change, Event
from fan.session.session import Session


class Burst(NamedTuple):
    hertz: float  # the middle of its band
    sharpness: float  # the filter's Q
    loudness: float
    rise: float  # seconds
    fall: float


Sound = tuple[Burst, ...]
Score = list[tuple[float, Sound]]  # seconds from now

_SLIDE = (Burst(3200, 0.7, 0.07, 0.035, 0.11),)
_PLACE = (Burst(2300, 0.8, 0.42, 0.001, 0.035), Burst(240, 1.0, 1.2, 0.002, 0.08))
_HOME = (Burst(3800, 1.0, 0.45, 0.001, 0.04), Burst(420, 1.1, 0.8, 0.002, 0.06))
_FLICK = (Burst(2900, 0.9, 0.3, 0.002, 0.035), Burst(500, 0.8, 0.3, 0.002, 0.04))
_KNOCK = (Burst(170, 2.2, 2.8, 0.003, 0.1),)
_SWEEP = (Burst(1900, 0.5, 0.11, 0.16, 0.35),)

_FLICKS_IN_A_DEAL = 14
_SHORTEST_GAP = 0.03  # the ear takes closer taps for one
_CHIME = (523.25, 659.25, 783.99, 1046.5)  # hertz: a note for each suit
_BELL = ((1, 0.06, 1.6), (4, 0.012, 0.35))  # of each partial: its pitch, loudness and seconds
_NOISE_SAMPLES = 32768  # as many as the browser gives at once


class Sounds:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._audio: Any = None
        self._noise: Any = None
        self._due: list[tuple[float, Any]] = []  # each source, and when it starts

    def refuse(self) -> None:
        self._play([(0, _KNOCK), (0.1, _KNOCK)])

    def update(self, change: Change, landings: Iterable[float]) -> None:
        """`landings` are the seconds until each card that has moved is seen to touch down."""
        if not self._session.settings.sounds:
            return
        self._drop_what_is_due()
        if change.event is Event.OPENED:
            self._play(_riffle(0, max([0.3, *landings])))
        elif change.event is not Event.PLAYED:
            self._play([(0, _SLIDE), (min(landings, default=0), _FLICK)])
        elif REDEAL in change.turn:
            end = max([0.6, *landings])
            self._play([(0, _SWEEP), *_riffle(end * 0.4, end)])
        else:
            first = change.turn[0]
            sound = _HOME if isinstance(first, Move) and first.to == HOME else _PLACE
            start, *rest = _spaced(landings) or [0]
            self._play([(0, _SLIDE), (start, sound), *((at, _HOME) for at in rest)])

    def celebrate(self) -> None:
        """The suits fan out, under the only notes that the game plays."""
        if not self._play(_riffle(0, 0.6)):
            return
        for index, hertz in enumerate(_CHIME):
            for multiple, loudness, seconds in _BELL:
                tone = self._audio.createOscillator()
                tone.frequency.value = hertz * multiple
                tone.connect(self._envelope(tone, 0.1 + index * 0.12, loudness, 0.004, seconds))

    def _play(self, score: Score) -> bool:
        if not self._session.settings.sounds or not hasattr(window, "AudioContext"):
            return False
        if not self._audio:
            self._audio = window.AudioContext.new()
            self._noise = self._audio.createBuffer(1, _NOISE_SAMPLES, 44100)
            samples = window.crypto.getRandomValues(Int16Array.new(_NOISE_SAMPLES))
            self._noise.copyToChannel(Float32Array.new(samples), 0)
        self._audio.resume()
        for delay, sound in score:
            pitch, force = uniform(0.88, 1.12), uniform(0.75, 1)  # no two cards fall alike
            for hertz, sharpness, loudness, rise, fall in sound:
                source, band = self._audio.createBufferSource(), self._audio.createBiquadFilter()
                source.buffer, source.playbackRate.value = self._noise, pitch
                band.type, band.frequency.value, band.Q.value = "bandpass", hertz * pitch, sharpness
                peak = loudness * force / 2**15  # the noise is of 16-bit numbers
                source.connect(band).connect(self._envelope(source, delay, peak, rise, fall))
        return True

    def _envelope(self, source: Any, delay: float, peak: float, rise: float, fall: float) -> Any:
        """Starts `source`, and returns the node through which it is heard to swell and die away."""
        start, node = self._audio.currentTime + 0.01 + delay, self._audio.createGain()
        node.gain.value = 0
        node.gain.setValueAtTime(0, start)
        node.gain.linearRampToValueAtTime(peak, start + rise)
        node.gain.exponentialRampToValueAtTime(peak / 300, start + rise + fall)
        node.connect(self._audio.destination)
        source.start(start)
        source.stop(start + rise + fall)
        self._due.append((start, source))
        return node

    def _drop_what_is_due(self) -> None:
        """An Undo stops a procession of cards, and so its sound."""
        for start, source in self._due:
            if start > self._audio.currentTime:
                source.stop()
        self._due.clear()


def _riffle(start: float, end: float) -> Score:
    gap = (end - start) / _FLICKS_IN_A_DEAL
    return [(start + (index + uniform(0, 0.4)) * gap, _FLICK) for index in range(_FLICKS_IN_A_DEAL)]


def _spaced(times: Iterable[float]) -> list[float]:
    kept: list[float] = []
    for time in sorted(times):
        if not kept or time - kept[-1] >= _SHORTEST_GAP:
            kept.append(time)
    return kept
