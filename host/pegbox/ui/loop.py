"""The main loop: input, top screen, paint, commit, show; then sleep until the next deadline."""

import time
from collections.abc import Callable, Sequence
from math import inf
from typing import TYPE_CHECKING, Protocol

from pegbox import Action, Illegal, language
from pegbox.config.settings import Settings
from pegbox.core.guard import PluginFault
from pegbox.devices.controls import Controls
from pegbox.devices.inputs import Down, Hover, Input, Move, Pixel, Press, Up, Window
from pegbox.devices.systemd import Notifier
from pegbox.devices.window import Display
from pegbox.ui.flow import Flow
from pegbox.ui.kit import stage
from pegbox.ui.kit.canvas import Frame
from pegbox.ui.kit.double_press import DoublePress
from pegbox.ui.kit.focus import target_at
from pegbox.ui.kit.gestures import Touch
from pegbox.ui.kit.sprites import Sprites

if TYPE_CHECKING:
    from pegbox.panel.link import Panel

FRAME = 1 / 60
_TURN_SECONDS = 0.1  # of taking input, so that a flood cannot starve the screen, the watchdog or a signal


class Wing(Protocol):
    """A part that only some runs have, such as kiosk duty."""

    @property
    def deadline(self) -> float:
        """When `tick` next has something to do."""

    @property
    def holds_sound(self) -> bool:
        """Whether the mixer should stay open between sounds."""

    def intercept(self, event: Input) -> bool:
        """Sees each input first. Returns whether it took it, in which case it does nothing else."""

    def tick(self, now: float) -> bool:
        """Returns whether the picture has changed."""

    def close(self) -> None: ...


class Loop:
    """`warnings` stay on the screen for as long as the program runs."""

    def __init__(
        self,
        flow: Flow,
        display: Display,
        settings: Settings,
        notifier: Notifier,
        warnings: Sequence[str] = (),
    ) -> None:
        self.flow, self.display, self.wings = flow, display, list[Wing]()
        self.controls = Controls(display, settings, flow.visit.clock.now)
        self.frame = Frame(Sprites(), flow.preferences.look)  # the last painting
        self.fault: Exception | None = None  # the last that a game had
        self._settings, self._notifier, self._warnings = settings, notifier, warnings
        self._visit, self._now = flow.visit, flow.visit.clock.now
        self._panel: Panel | None = None
        self._touch: Touch | None = None
        self._mouse: Pixel | None = None
        self._double_press = DoublePress()
        self._drained_at = -inf  # when SDL last had nothing more to say
        self._by_buttons = self._minimised = False
        self._painted: tuple[object, ...] = ()  # what the frame was painted from
        self._shown: Frame | None = None
        self._shown_at = self._now()
        self._notices: list[str] = []  # those in the frame
        self._seen: list[str] = []  # and those that have reached the screen
        self._dismissed: set[str] = set()
        self._lights: tuple[str, str, str] | None = None  # None when the panel is owed an answer

    def start(self, wake: Callable[[], None], first: Callable[[], object]) -> None:
        """Do `first` and show the first frame, then do what can wait until after it."""
        self._step(first)
        self._flip()
        self._notifier.send("READY=1")
        if self._settings.panel.port:
            from pegbox.panel import link as panel

            self._panel = panel.Panel(self._settings.panel.port, self._settings.panel.baud, wake)
            self._tell_panel()
        self.controls.find_gamepads()

    def turn(self) -> float:
        """One pass. Returns how long the loop may then sleep."""
        until = time.monotonic() + _TURN_SECONDS
        while time.monotonic() < until and not self.flow.top.holds_input and (event := self._next_input()):
            self.take(event)
        self._step(self._tick)
        self._flip()
        self._tell_panel()
        now, sound = self._now(), self.flow.preferences.sound
        sound.tick(now, hold=any(wing.holds_sound for wing in self.wings))
        self._notifier.beat(now)
        if self.busy:
            return 0
        parts = (self.flow.top, self._touch, sound, self._notifier, *self.wings)
        deadlines = [part.deadline for part in parts if part is not None]
        return max(0, min(*deadlines, self._shown_at + FRAME if self.frame.animating else inf) - now)

    @property
    def busy(self) -> bool:
        """Whether there is work waiting that needs no time to pass."""
        waiting = self.controls.pending or (self._panel is not None and self._panel.pending)
        return waiting or self.frame.unfinished or self.flow.top.deadline == -inf

    def take(self, event: Input) -> None:
        """Act on one input. Each is painted before the next is read, since painting declares the targets."""
        screen, seen = self.flow.top, self._seen
        if not self.flow.running:
            return

        def handle() -> bool:
            blind = isinstance(event, Press | Down) and self._double_press.is_blind(
                event, screen, self.frame.targets, min(self.display.picture.get_size()), self._now()
            )
            taken = any(wing.intercept(event) for wing in self.wings)
            changed = not (blind or taken) and self._handle(event)
            if self.flow.top is not screen:
                self._visit.store.dismiss(seen)
                self._dismissed.update(set(seen) & set(language.problems()))
            return changed

        self._step(handle)
        if isinstance(event, Press | Down):
            # In a burst only some presses are flipped: waiting for the screen each time would lag.
            if self._now() - self._shown_at >= FRAME / 4:
                self._flip()
            self._lights = None
            self._double_press.answered(self._now())
        self._tell_panel()

    def lights(self) -> tuple[str, str, str]:
        """The panel's phase, live buttons and lamps."""
        if (play := self._visit.play) is None:
            return "IDLE", "", ""
        actions = [target.action for target in self.frame.targets if target.live]
        live = "".join(str(peg) for peg in range(1, 9) if Action("peg", peg) in actions)
        return "PLAY" if play.playing else play.status.phase.upper(), live, play.status.lamps

    def close(self) -> None:
        self._visit.count_time(watching=not self._minimised)
        self._visit.leave()
        self._visit.store.close()
        for part in (self._panel, *self.wings):
            if part is not None:
                part.close()

    def _next_input(self) -> Input | None:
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
                self.flow.stop()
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
                self._touch = Touch(screen, event, target, self.display.picture, self._now())
            case Move(point) if touch:
                return touch.move(point)
            case Up(point) if touch:
                self._touch = None
                touch.lift(point, self.frame.targets)
            case _:
                return False
        return True

    def _tick(self) -> bool:
        now, touch = self._now(), self._touch
        changes = [wing.tick(now) for wing in self.wings]
        # After a slow frame the finger may have lifted long ago, with the news still in the queue.
        if touch and self._drained_at >= touch.deadline:
            touch.hold()
            changes.append(True)
        animated = self.frame.animating and now - self._shown_at >= FRAME * 0.9
        return self.flow.top.tick(now) or any(changes) or animated or self.frame.unfinished

    def _paint(self, changed: bool = False) -> bool:
        """Paint if anything has changed, and return whether it had."""
        screen = self.flow.top
        panel = bool(self._panel and self._panel.connected) if self._settings.panel.port else None
        mistakes = [problem for problem in language.problems()[:1] if problem not in self._dismissed]
        notices = [*self._warnings, *self._visit.store.notices(), *mistakes]
        subject = (screen, panel, notices, self._visit.standing)
        if not (self.display.reopen_if_closed() or changed or subject != self._painted):
            return False
        if self._touch and self._touch.screen is not screen:
            self._touch = None
        self._painted, self._notices = subject, notices
        elapsed, buttons = self._now() - screen.changed_at, self._by_buttons or bool(panel)
        self.frame = Frame(self.frame.sprites, self.flow.preferences.look, elapsed, panel, buttons)
        stage.paint(self.display.picture, self.frame, screen, notices, self._mouse, self._touch)
        return True

    def _flip(self) -> None:
        if self._shown is not self.frame:
            self.display.flip()
            self._shown, self._shown_at, self._seen = self.frame, self._now(), self._notices

    def _tell_panel(self) -> None:
        if self._panel and not self.flow.top.holds_input and (lights := self.lights()) != self._lights:
            self._panel.show(*lights)
            self._lights = lights
