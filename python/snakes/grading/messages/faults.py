"""A fault's message: sentences that name the mistake, and then what shows it."""

from collections.abc import Sequence

from snakes.grading.messages import stops
from snakes.grading.messages.evidence import ERROR, EXPECTED, GOT, LOOK_AT, Exhibitor, Row, quote
from snakes.grading.messages.language import Language
from snakes.grading.model.faults import (
    Details,
    Fault,
    InvalidEncoding,
    InvalidSyntax,
    NoFunction,
    StoppedCall,
    StoppedImport,
    WrongAnswer,
    WrongCounts,
    WrongParameters,
)
from snakes.grading.model.stops import Place, Stop
from snakes.grading.model.symptoms import Symptom


def explain(fault: Fault, blamed: Sequence[Place], show: Exhibitor) -> str:
    sentences, rows = _parts(fault, show)
    if not set(blamed) <= set(fault.places):
        rows.append(show.places(blamed, label=LOOK_AT))
    return "\n".join([" ".join(sentences), *show.block(*rows)])


def what_happened(stop: Stop, language: Language) -> str:
    return language.say(stops.WHAT_HAPPENED[stop.cause], amount=stop.amount)


def _parts(fault: Fault, show: Exhibitor) -> tuple[list[str], list[Row]]:
    language, say = show.language, show.language.say
    match fault:
        case WrongAnswer():
            return [_symptom(fault.symptom, fault.details, language)], [
                *show.call(fault.call, fault.dice),
                show.places(fault.places),
                (EXPECTED, show.effects(fault.expected)),
                (GOT, show.effects(fault.got)),
            ]
        case WrongCounts():
            return [_symptom(fault.symptom, fault.details, language)], [
                *show.call(fault.call),
                show.counts(fault.quantity, fault.events),
            ]
        case StoppedCall(stop):
            return [what_happened(stop, language), *_advice(stop, language)], [
                *show.call(fault.call, fault.dice),
                show.places(fault.places),
                _error(stop),
            ]
        case WrongParameters():
            sentence = say(
                "This function does not take the parameters that the assignment gives. They may "
                "have other names, but their number and order must stay."
            )
            return [sentence], [
                show.places(fault.places),
                (EXPECTED, [fault.expected]),
                (GOT, [quote(fault.got)]),
            ]
        case NoFunction():
            return _no_function(fault, language), []
        case InvalidSyntax():
            sentence = say(
                "Python {version} cannot read this code, so none of it can run. Look at the line "
                "below and at the one before it.",
                version=fault.python,
            )
            return [sentence], [
                show.places(fault.places, fault.column),
                (ERROR, [quote(fault.error)]),
            ]
        case InvalidEncoding():
            cure = say("Open it in an editor and save it as UTF-8 text.")
            error = [quote(fault.error)] if fault.error else []
            return [_wrong_encoding(fault, language), cure], [(ERROR, error)]
        case StoppedImport(stop):
            sentences = [
                say("This code runs as soon as the file is imported."),
                what_happened(stop, language),
                say(stops.ADVICE_ON_IMPORT[fault.kind]),
            ]
            return sentences, [show.places(fault.places), _error(stop)]


def _symptom(symptom: Symptom, details: Details, language: Language) -> str:
    fields = {name: quote(v) if isinstance(v, str) else v for name, v in details.items()}
    return language.say(symptom.sentence, **fields)


def _advice(stop: Stop, language: Language) -> list[str]:
    if stop.hidden_function:
        text: str | None = stops.HIDDEN_FUNCTION
    else:
        text = stops.ADVICE_ON_AN_ERROR.get(stop.error_type)
    text = text or stops.ADVICE_IN_A_FUNCTION.get(stop.cause)
    return [language.say(text, name=quote(stop.hidden_function))] if text else []


def _error(stop: Stop) -> Row:
    return ERROR, [quote(stop.text)] if stop.text else []


def _no_function(fault: NoFunction, language: Language) -> list[str]:
    sentences = [language.say("There is no function `{signature}`.", signature=fault.signature)]
    if fault.is_hidden_by_variable:
        sentences.append(language.say("A variable has taken its name. Rename the variable."))
    if name := quote(fault.similar_name):
        sentences.append(
            language.say("If `{name}` is meant to be it, give it exactly that name.", name=name)
        )
    return sentences


def _wrong_encoding(fault: InvalidEncoding, language: Language) -> str:
    if fault.places:
        return language.say(
            "Python cannot read this file, because a letter on line {line} is saved in another "
            "encoding than it expects.",
            line=str(fault.places[0].line),
        )
    if fault.error:
        return language.say(
            "Python cannot read this file, because its encoding is not UTF-8 and is not properly "
            "declared."
        )
    return language.say(
        "Python cannot read this file, because it has zero bytes, as Word documents and UTF-16 "
        '("Unicode" in Notepad) do.'
    )
