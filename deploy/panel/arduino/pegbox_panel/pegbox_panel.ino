// Pegbox button panel for an Arduino Uno or Nano. It needs no library.
// Wire each button between its pin and GND, and leave out any that you do not want.
// docs/panel.md has the wiring, and docs/panel-protocol.md the messages.

const unsigned long BAUD = 115200;
const unsigned long DEBOUNCE_MS = 20;
const unsigned long HOST_GONE_MS = 5000;  // the host says hello every two seconds
const byte STATUS_PIN = 13;

struct Button {
  const char *name;
  byte pin;
  bool down;                // what the host was last told
  bool closed;              // what the contact last read
  unsigned long changedAt;  // and since when
};

Button buttons[] = {
  {"1", 2}, {"2", 3}, {"3", 4}, {"4", 5}, {"5", 6}, {"6", 7}, {"7", 8}, {"8", 9},
  {"OK", 10}, {"BACK", 11},
  {"UP", A0}, {"DOWN", A1}, {"LEFT", A2}, {"RIGHT", A3},
  {"HINT", A4}, {"MENU", A5},
};

// Lines are read a word at a time, so junk and further words may be of any length.
enum Expect { ANYTHING, VERB, PHASE };
enum Message { NONE, HELLO, SHOW, SHOW_WON };

char lastWord[8];  // the end of it, in capitals
Expect expect = ANYTHING;
Message message = NONE;  // acted on when its line ends

bool hostHere = false;
bool won = false;
unsigned long heardAt = 0;

void sayHello() {
  Serial.println(F("PEG HELLO 1 arduino"));
}

// A change counts once the contact has been still for DEBOUNCE_MS, which also ignores spikes on long wires.
void scanButtons(unsigned long now) {
  for (Button &button : buttons) {
    bool closed = digitalRead(button.pin) == LOW;
    if (closed != button.closed) {
      button.closed = closed;
      button.changedAt = now;
    } else if (closed != button.down && now - button.changedAt >= DEBOUNCE_MS) {
      button.down = closed;
      Serial.print(closed ? F("PEG PRESS ") : F("PEG RELEASE "));
      Serial.println(button.name);
    }
  }
}

bool wordIs(const char *text) {
  return strcmp(lastWord, text) == 0;
}

void addLetter(char letter) {
  byte length = strlen(lastWord);
  if (length == sizeof lastWord - 1) {
    memmove(lastWord, lastWord + 1, length--);
  }
  lastWord[length] = letter ? toupper(letter) : '?';
  lastWord[length + 1] = '\0';
}

void endWord() {
  byte length = strlen(lastWord);
  if (length == 0) {
    return;
  }
  Expect next = ANYTHING;
  if (length >= 4 && strcmp(lastWord + length - 4, "HOST") == 0) {
    next = VERB;
  } else if (expect == VERB && wordIs("HELLO")) {
    message = HELLO;
  } else if (expect == VERB && wordIs("SHOW")) {
    next = PHASE;
  } else if (expect == PHASE && wordIs("WON")) {
    message = SHOW_WON;
  } else if (expect == PHASE && (wordIs("IDLE") || wordIs("PLAY") || wordIs("LOST"))) {
    message = SHOW;
  }
  expect = next;
  lastWord[0] = '\0';
}

void endLine(unsigned long now) {
  if (message != NONE) {
    hostHere = true;
    heardAt = now;
    if (message == HELLO) {
      sayHello();
    } else {
      won = message == SHOW_WON;
    }
  }
  message = NONE;
  expect = ANYTHING;
}

void readHost(unsigned long now) {
  // Only what is here already, so that endless junk cannot starve the buttons.
  for (int waiting = Serial.available(); waiting > 0; waiting--) {
    char letter = Serial.read();
    if (letter == '\r' || letter == '\n') {
      endWord();
      endLine(now);
    } else if (letter == ' ') {
      endWord();
    } else {
      addLetter(letter);
    }
  }
}

// A slow blink: no host. Steady: connected. A flicker: the game is won.
void showStatus(unsigned long now) {
  if (now - heardAt > HOST_GONE_MS) {
    hostHere = won = false;
  }
  bool lit = !hostHere ? now % 1000 < 500 : !won || now % 200 < 100;
  digitalWrite(STATUS_PIN, lit);
}

void setup() {
  pinMode(STATUS_PIN, OUTPUT);
  for (Button &button : buttons) {
    pinMode(button.pin, INPUT_PULLUP);
  }
  Serial.begin(BAUD);
  delay(DEBOUNCE_MS);  // lets the pull-ups charge the wires
  // Opening the port resets the board, and a button that is held or stuck then is not a press.
  for (Button &button : buttons) {
    button.down = button.closed = digitalRead(button.pin) == LOW;
  }
  sayHello();
}

void loop() {
  unsigned long now = millis();
  scanButtons(now);
  readHost(now);
  showStatus(now);
}
