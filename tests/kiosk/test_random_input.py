import gc
import sys
from random import Random

import pygame

from pegbox.config.settings import BUTTONS
from pegbox.devices.inputs import Press
from tests.support.effort import FULL
from tests.support.kiosk import kiosk, one_turn, skip_syncs
from tests.support.screen import finger, key, loop, running, screen_name, targets


def test_random_inputs_never_raise_exit_reach_a_dead_end_or_pass_the_pin(tmp_path, caplog):
    inputs, pause_every = (100_000, 400) if FULL else (3_000, 80)
    rng, seen, blocks = Random(5), set(), []
    keys = [*"abhnqyz0123456789", "escape", "return", "backspace", "f1", "f11", "f4", "tab", "left alt"]
    with kiosk(tmp_path, "dim_seconds = 10\nblank_seconds = 20\npin = 24682468", size=(480, 320)) as player:
        skip_syncs(player)  # tens of thousands of them would take minutes
        for step in range(inputs):
            roll, seconds = rng.random(), rng.choice((31, 46, 80)) if (step + 1) % pause_every == 0 else 0.3
            if roll < 0.35 and targets(player):
                events = finger(rng.choice(targets(player)).rect.center)
            elif roll < 0.45:
                events = finger((rng.uniform(-10, 490), rng.uniform(-10, 330)))
            elif roll < 0.6:
                events = [key(rng.choice(keys), rng.choice((0, 0, pygame.KMOD_LCTRL, pygame.KMOD_LALT)))]
            elif roll > 0.99 and screen_name(player) == "GameScreen":
                events = []
                player.press(*["HINT"] * 12)  # chance alone seldom earns a score to sign
            else:
                events = []
                # Chance alone would hardly ever find the PIN pad, so it is helped that far.
                to_pad = roll > 0.85 and screen_name(player) == "Launcher"
                for button in ["MENU"] * 5 if to_pad else [rng.choice(BUTTONS)]:
                    loop(player).take(Press(button))
            one_turn(player, events, seconds)
            screen = screen_name(player)
            seen.add(screen)
            assert running(player)
            assert screen in ("Attract", "Waiting") or any(target.live for target in targets(player)), (
                player.text
            )
            if (step + 1) % (inputs // 10) == 0:
                for _ in range(2):
                    player.wait(46)
                player.press("OK")
                assert "Crack the hidden code." in player.text and "Continue" not in player.text
                gc.collect()
                blocks.append(sys.getallocatedblocks())
    assert [message for message in caplog.messages if "wrong PINs" not in message] == []
    # Everything that a visitor can reach, and nothing behind the PIN.
    near = {
        "Launcher",
        "GameScreen",
        "Menu",
        "HelpScreen",
        "ScoreScreen",
        "StillPlaying",
        "Attract",
        "PinPad",
    }
    far = {"ChooseBoard", "CustomBoard", "Initials", "Question", "PlayNumber"}  # a short run may miss these
    assert (near | far if FULL else near) <= seen <= near | far | {"Waiting"}
    # Bounded caches come and go. Over 100,000 inputs, a leak of one object in five would be more than this.
    assert min(blocks[-3:]) - max(blocks[:3]) < 10_000, blocks
