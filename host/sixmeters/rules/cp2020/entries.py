"""What a pack holds: programs, decks and long distance links."""

import re
from enum import StrEnum
from typing import Annotated, NamedTuple, Self

from pydantic import BeforeValidator, Field, PlainValidator, model_validator

from sixmeters.rules.spec import Name, Names, Spec, find, fold, spelt


class Class(StrEnum):
    INTRUSION = "intrusion"
    DECRYPTION = "decryption"
    DETECTION = "detection"
    STEALTH = "stealth"
    PROTECTION = "protection"
    ANTI_ICE = "anti-ice"
    ANTI_SYSTEM = "anti-system"
    ANTI_PERSONNEL = "anti-personnel"
    CONTROLLER = "controller"
    UTILITY = "utility"
    DEMON = "demon"


class Effect(StrEnum):
    WOUND = "wound"
    STUN = "stun"
    DRAIN = "drain"
    COMA = "coma"
    HOLD = "hold"
    WEAKEN = "weaken"
    DEREZ = "derez"
    CRASH = "crash"
    BURN = "burn"
    VIRUS = "virus"
    CUT = "cut"
    REVEAL = "reveal"
    REFLECT = "reflect"
    AUTOPILOT = "autopilot"
    REPAIR = "repair"
    CURE = "cure"


# The effects open to each class. None: the class says all there is to say.
_EFFECTS: dict[Class, tuple[Effect | None, ...]] = {
    Class.ANTI_PERSONNEL: (Effect.WOUND, Effect.STUN, Effect.DRAIN, Effect.COMA, Effect.HOLD),
    Class.ANTI_ICE: (Effect.WEAKEN, Effect.DEREZ),
    Class.ANTI_SYSTEM: (Effect.CRASH, Effect.BURN, Effect.VIRUS),
    Class.DETECTION: (None, Effect.CUT, Effect.REVEAL),
    Class.PROTECTION: (None, Effect.REFLECT),
    Class.CONTROLLER: (None, Effect.AUTOPILOT),
    Class.UTILITY: (Effect.REPAIR, Effect.CURE),
}
_ABOUT: dict[Class | Effect, str] = {
    Class.INTRUSION: "breaks through a data wall",
    Class.DECRYPTION: "opens a code gate or a file lock",
    Class.DETECTION: "raises the alarm",
    Class.STEALTH: "hides you from watchers",
    Class.PROTECTION: "fends off attacks on you",
    Class.CONTROLLER: "works a remote: {controls}",
    Class.DEMON: "carries other programs",
    Effect.WOUND: "deals {dice} wounds",
    Effect.STUN: "paralyses for {dice} turns",
    Effect.DRAIN: "drains {dice} INT",
    Effect.COMA: "causes a coma of {dice} hours",
    Effect.HOLD: "prevents logging off for {dice} turns",
    Effect.WEAKEN: "takes {dice} off a program's strength",
    Effect.DEREZ: "destroys a program outright",
    Effect.CRASH: "crashes a machine for {dice} turns",
    Effect.BURN: "burns out a deck",
    Effect.VIRUS: "erases a file each turn",
    Effect.CUT: "raises the alarm, and cuts the line of anyone it has traced",
    Effect.REVEAL: "shows invisible programs",
    Effect.REFLECT: "throws some attacks back",
    Effect.AUTOPILOT: "works a remote, even after you leave: {controls}",
    Effect.REPAIR: "restores a damaged program or an erased file",
    Effect.CURE: "removes a virus",
}


class Amount(NamedTuple):
    """Dice and a number to add, such as 1d6+1."""

    dice: int
    sides: int
    plus: int

    def __str__(self) -> str:
        if not self.dice:
            return str(self.plus)
        return f"{self.dice}d{self.sides}" + (f"+{self.plus}" if self.plus else "")


def _amount(value: object) -> Amount:
    text = "".join(str(value).lower().split())
    if re.fullmatch(r"[0-9]{1,2}", text):
        return Amount(0, 6, int(text))
    if match := re.fullmatch(r"([1-9]?)d(6|10)(?:\+([0-9]{1,2}))?", text):
        return Amount(int(match[1] or 1), int(match[2]), int(match[3] or 0))
    raise ValueError(f"{value} is not an amount: write it like 3, 1d6, 2d10 or 1d6+1")


def one_of(words: type[StrEnum]) -> BeforeValidator:
    """Takes an enum's words in any case and with any separator."""
    return BeforeValidator(lambda word: spelt(str(word), [each.value for each in words]))


ONE_D6 = Amount(1, 6, 0)
Rolled = Annotated[Amount, PlainValidator(_amount, json_schema_input_type=str | int)]
Strength = Annotated[int, Field(ge=1, le=10)]
ByName = Annotated[dict[Name, Strength], Field(max_length=50)]


class Program(Spec):
    kind: Annotated[Class, one_of(Class)] = Field(alias="class", description="What sort of program it is.")
    strength: Strength = Field(description="Its STR.")
    mu: int = Field(1, ge=0, le=40, description="The memory units that it takes.")
    effect: Annotated[Effect, one_of(Effect)] | None = Field(None, description="What a success does.")
    dice: Rolled = Field(ONE_D6, description="The damage, turns or hours of its effect.")
    noise: Strength | None = Field(None, description="Intrusion is heard on a d10 of this or more.")
    delay: int = Field(0, ge=0, le=10, description="The turns that Intrusion takes to open a wall.")
    family: Name | None = Field(None, description="A word by which other programs may name it.")
    against: ByName = Field({}, description="Another STR against a program, a family, `gate` or `lock`.")
    softens: ByName = Field({}, description="What Protection takes off a program's or a family's effect.")
    only: Names = Field([], description="The only programs, families, classes, `deck` or `cpu` it works on.")
    traces: bool = Field(False, description="Once alerted, it traces a runner who leaves.")
    controls: Names = Field([], description="The kinds of remote that a Controller works.")
    carries: int = Field(0, ge=0, le=10, description="How many programs a Demon holds.")

    @model_validator(mode="after")
    def _effect_suits_class(self) -> Self:
        allowed = _EFFECTS.get(self.kind, (None,))
        if self.effect not in allowed:
            choices = ", ".join(effect or "left out" for effect in allowed)
            raise ValueError(f"the effect of a program of class {self.kind} must be: {choices}")
        if self.kind is Class.CONTROLLER and not self.controls:
            raise ValueError("a controller needs the kinds of remote that it works, like controls: [door]")
        if self.kind is Class.DEMON and not self.carries:
            raise ValueError("a demon needs the number of programs that it holds, like carries: 2")
        return self

    @property
    def attacks(self) -> bool:
        return self.kind in (Class.ANTI_ICE, Class.ANTI_SYSTEM, Class.ANTI_PERSONNEL)

    @property
    def stays_on(self) -> bool:
        return self.kind in (Class.STEALTH, Class.PROTECTION, Class.DEMON) or self.effect is Effect.REVEAL

    @property
    def about(self) -> str:
        return _ABOUT[self.effect or self.kind].format(dice=self.dice, controls=", ".join(self.controls))

    def works_on(self, *labels: str) -> bool:
        return not self.only or any(find(label, self.only) for label in labels)


def entry_for(table: dict[str, int], labels: tuple[str, ...]) -> int | None:
    """What `against` or `softens` gives for a thing that goes by any of these labels."""
    wanted = {fold(label) for label in labels} if table else set()
    return next((value for label, value in table.items() if fold(label) in wanted), None)


class Deck(Spec):
    speed: int = Field(0, ge=0, le=5, description="Added to initiative.")
    mu: int = Field(10, ge=1, le=20, description="Memory units, for programs and copied files.")
    wall: Strength = Field(2, description="The STR of its data wall.")


class Ldl(Spec):
    security: Strength = Field(description="What a d10 must reach to pass.")
    trace: int = Field(ge=0, le=20, description="What it adds to the number that a trace must reach.")
