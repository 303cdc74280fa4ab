"""The main loop: input, top screen, paint, commit, show; then sleep until the next deadline."""

import time
from collections import deque
from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING, Protocol

from pegbox import Illegal
from pegbox.config.settings import Settings
from pegbox.core.guard import PluginFault
from pegbox.devices.controls import Controls
from pegbox.devices.inputs import Down, Hover, Input, Move, Pixel, Press, Up, Window
from pegbox.devices.waiting import Notifier
from pegbox.devices.window import Display
from pegbox.ui.flow import Flow
from pegbox.ui.kit import stage
from pegbox.ui.kit.canvas import FRAME_SECONDS, Frame
from pegbox.ui.kit.focus import target_at
from pegbox.ui.kit.gestures import DoublePress, Stroke, Touch
from pegbox.ui.kit.sprites import Sprites

if TYPE_CHECKING:  # most runs have no panel
    from pegbox.panel.link import Panel

_MOST_HELD = 512
_TURN_SECONDS = 0.1  # of taking input, so that a flood cannot starve the screen, the watchdog or a signal


class Supervisor(Protocol):
    """A part that watches over play in some runs: kiosk duty, or --watch."""

    @property
    def deadline(self) -> float:
        """When `tick` next has something to do."""

    def intercept(self, event: Input) -> bool:
        """Sees each input first. Returns whether it took it, in which case it does nothing else."""

    def tick(self, now: float) -> bool:
        """Returns whether the picture has changed."""


class Loop:
    def __init__(self, flow: Flow, display: Display, settings: Settings) -> None:
        self.flow, self.display, self.supervisors = flow, display, list[Supervisor]()
        self._settings, self.notifier = settings, Notifier()
        self._visit, self._now = flow.visit, flow.visit.clock.now
        self.controls = Controls(display, self._settings, self._now)
        self.frame = Frame(Sprites(), flow.preferences.look)  # the last painting
        self.fault: Exception | None = None  # the last that a game had
        self._panel: Panel | None = None
        self._touch: Touch | Stroke | None = None
        self._mouse: Pixel | None = None
        self._double_press = DoublePress()
        self._held: deque[Input] = deque()
        self._held_since = time.monotonic()
        self._drained_at = -inf  # when SDL last had nothing more to say
        self._by_buttons = self._minimised = False
        self._painted: tuple[object, ...] = ()  # what the frame was painted from
        self._shown, self._shown_at = self.frame, self._now()  # the last painting to reach the screen
        self._lights: tuple[str, str, str] | None = None  # None when the panel is owed an answer

    def start(self, first: Callable[[], object]) -> None:
        """Do `first` and show the first frame."""
        self._step(first)
        self._flip()
        self.notifier.send("READY=1")

    def connect(self, panel: "Panel") -> None:
        self._panel = panel
        self._tell_panel()

    def turn(self) -> float:
        """One pass. Returns how long the loop may then sleep."""
        until = time.monotonic() + _TURN_SECONDS
        while time.monotonic() < until and (event := self._next_input()):
            self.take(event)
        self._step(self._tick)
        self._flip()
        self._tell_panel()
        database = self._visit.store.database
        if database.tick(self._now()):  # only now, when every press has had its answer
            self.frame.next_at = -inf
        now, sound = self._now(), self.flow.preferences.sound
        sound.tick(now, hold=self.flow.kiosk.enabled and self.flow.top.holds_sound_open)
        self.notifier.beat(now)
        if self.busy:
            return 0
        parts = (self._touch, sound, database, self.notifier, *self.supervisors)
        return max(0, min(self.frame.next_at, *(part.deadline for part in parts if part)) - now)

    @property
    def busy(self) -> bool:
        """Whether there is work waiting that needs no time to pass."""
        waiting = (
            bool(self._held) or self.controls.pending or (self._panel is not None and self._panel.pending)
        )
        return waiting or self.frame.next_at == -inf or self.flow.top.busy

    def take(self, event: Input) -> None:
        """Act on one input. Each is painted before the next is read, since painting declares the targets."""
        screen, seen = self.flow.top, self._shown.notices
        if not self.flow.running:
            return

        def handle() -> bool:
            repeat = isinstance(event, Press | Down) and self._double_press.is_accidental_repeat(
                event, screen, self.frame.targets, min(self.display.picture.get_size()), self._now()
            )
            taken = any(supervisor.intercept(event) for supervisor in self.supervisors)
            changed = not (repeat or taken) and self._handle(event)
            if self.flow.top is not screen:
                self.flow.notices.dismiss(seen)
            return changed

        self._step(handle)
        if isinstance(event, Press | Down):
            # In a burst only some presses are flipped: waiting for the screen each time would lag.
            if self._now() - self._shown_at >= FRAME_SECONDS / 4:
                self._flip()
            self._lights = None
            self._double_press.answered(self._now())
        self._tell_panel()

    def lights(self) -> tuple[str, str, str]:
        """The panel's phase, live buttons and lamps."""
        play, live = self._visit.play, "".join(peg for peg in "12345678" if peg in self.flow.top.live_buttons)
        if play is None:
            return "IDLE", live, ""
        return "PLAY" if play.playing else play.status.phase.upper(), live, play.status.lamps

    def close(self) -> None:
        self._visit.count_time(watching=not self._minimised)
        self._visit.leave()

    def _next_input(self) -> Input | None:
        """While a press has yet to take effect, later ones wait. One that asks for the menu ends that."""
        if not self.flow.top.holds_input:
            self._held_since = time.monotonic()
            return self._held.popleft() if self._held else self._read_input()
        while len(self._held) < _MOST_HELD and (event := self._read_input()):
            self._held.append(event)
        slow = time.monotonic() - self._held_since > _TURN_SECONDS
        return self._held.popleft() if slow and any(map(self._leaves_the_game, self._held)) else None

    def _leaves_the_game(self, event: Input) -> bool:
        if isinstance(event, Down) and (target := target_at(self.frame.targets, event.point)):
            return target.action.kind == "Menu"
        return isinstance(event, Press) and event.button in ("MENU", "QUIT")

    def _read_input(self) -> Input | None:
        asked_at = self._now()
        if event := self.controls.next():
            return event
        self._drained_at = asked_at
        return Press(button) if self._panel and (button := self._panel.take()) else None

    def _step(self, work: Callable[[], object]) -> None:
        """Do `work`, paint, and only then commit: a state that cannot be painted replaces no good one."""
        self._visit.count_time(watching=not self._minimised)
        try:
            changed = work()
            if self._paint(bool(changed)):
                self._visit.commit()
                self._paint()  # a commit can bring a place in the scores, or a notice
        except (PluginFault, Illegal) as fault:
            self.fault = fault
            self.flow.show_fault(fault)
            self._paint()

    def _handle(self, event: Input) -> bool:
        """Returns whether the picture has changed."""
        screen, touch, kiosk = self.flow.top, self._touch, self._settings.kiosk.enabled
        match event:
            case Hover(point):
                before, self._mouse = self._mouse, None if kiosk else point
                return target_at(self.frame.targets, before) != target_at(self.frame.targets, self._mouse)
            case Window(shown):
                self._minimised = not shown
            case Press(button="QUIT") if not kiosk:
                self.flow.quit()
            case Press(button="FULLSCREEN") if not kiosk:
                self.display.toggle_fullscreen()
            case Press():
                self._by_buttons, self._mouse = True, None
                screen.stop_animation()
                screen.press(event)
            case Down(point):
                self._by_buttons = False
                screen.stop_animation()
                if (target := target_at(self.frame.targets, point)) and target.drag and self._mouse:
                    self._mouse = None
                    self._paint(True)  # or the ring around it would be carried too
                if target and target.stroke:
                    self._touch, self._mouse = Stroke(screen, event, target, self._now()), None
                else:
                    self._touch = Touch(screen, event, target, self.display.picture, self._now())
            case Move(point) if touch:
                acted = touch.move(point, self.frame.targets)
                if touch.carried or touch.trail != self.frame.trail:
                    self.frame.repaint_at(-inf)  # once, after all the moves that are waiting
                return acted
            case Up(point) if touch:
                self._touch = None
                touch.lift(point, self.frame.targets)
            case _:
                return False
        return True

    def _tick(self) -> bool:
        now, touch = self._now(), self._touch
        changes = [supervisor.tick(now) for supervisor in self.supervisors]
        # After a slow frame the finger may have lifted long ago, with the news still in the queue.
        if touch and self._drained_at >= touch.deadline:
            touch.hold()
            changes.append(True)
        return self.flow.top.work() or any(changes) or now >= self.frame.next_at

    def _paint(self, changed: bool = False) -> bool:
        """Paint if anything has changed, and return whether it had."""
        screen = self.flow.top
        panel = bool(self._panel and self._panel.connected) if self._settings.panel.port else None
        notices = self.flow.notices.texts()
        subject = (screen, panel, notices, self._visit.standing)
        if not (self.display.reopen_if_closed() or changed or subject != self._painted):
            return False
        if self._touch and self._touch.screen is not screen:
            self._touch = None
        self._painted = subject
        now, look, buttons = self._now(), self.flow.preferences.look, self._by_buttons or bool(panel)
        elapsed, trail = now - screen.changed_at, self._touch.trail if self._touch else ()
        self.frame = Frame(
            self.frame.sprites,
            look,
            elapsed,
            now=now,
            panel=panel,
            buttons=buttons,
            trail=trail,
            notices=notices,
        )
        stage.paint(self.display.picture, self.frame, screen, self._mouse, self._touch)
        return True

    def _flip(self) -> None:
        if self._shown is not self.frame:
            self.display.flip()
            self._shown, self._shown_at = self.frame, self._now()

    def _tell_panel(self) -> None:
        if self._panel and not self.flow.top.holds_input and (lights := self.lights()) != self._lights:
            self._panel.show(*lights)
            self._lights = lights
