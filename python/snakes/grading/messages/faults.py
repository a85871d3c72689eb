"""A fault's message: sentences that name the mistake, and then what shows it."""

from collections.abc import Sequence

from snakes.grading.messages import stops
from snakes.grading.messages.evidence import ERROR, EXPECTED, GOT, LOOK_AT, Exhibitor, quote
from snakes.grading.messages.language import Language
from snakes.grading.messages.symptoms import SENTENCES
from snakes.grading.model.faults import Fault
from snakes.sandbox.guest.protocol import Place


def explain(fault: Fault, blamed: Sequence[Place], show: Exhibitor) -> str:
    rows = [
        *show.call(fault.call, fault.dice),
        show.replaced(fault.replaced),
        show.places(fault.places, fault.column),
        (EXPECTED, show.effects(fault.expected)),
        (GOT, show.effects(fault.got)),
        *([show.counts(fault.counts)] if fault.counts else []),
        (ERROR, [quote(fault.error)] if fault.error else []),
        show.places(() if set(blamed) <= set(fault.places) else blamed, label=LOOK_AT),
    ]
    return "\n".join([_sentences(fault, show.language), *show.block(*rows)])


def _sentences(fault: Fault, language: Language) -> str:
    fields = {name: quote(v) if isinstance(v, str) else v for name, v in fault.details.items()}
    if fault.stop:
        fields["happened"] = stops.what_happened(fault.stop, language)
        fields["advice"] = stops.advice(fault.stop, language)
    texts = SENTENCES[fault.symptom]
    said = (
        language.say(text, **fields) for text in (texts if isinstance(texts, list) else [texts])
    )
    return " ".join(said).strip()
