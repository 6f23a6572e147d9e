"""The meaning of members and calls in Python, JavaScript and PowerShell."""

from collections.abc import Callable
from itertools import islice

from msgspec import structs

from lookglass.base.lazy import regex
from lookglass.code.bindings import GLOBAL, Bindings, Node
from lookglass.code.environment import pick
from lookglass.code.facts import UNKNOWN, Call, Language, Source
from lookglass.code.functions import Function, is_watched
from lookglass.code.library import data, execution, system, web
from lookglass.code.library.table import (
    Entry,
    Invocation,
    Weight,
    noted_names,
)
from lookglass.code.paths import is_special
from lookglass.code.site import presentable
from lookglass.code.strings import METHODS, members, store
from lookglass.code.values import (
    BYTES,
    ENVIRONMENT,
    ENVIRONMENTS,
    INSTANCE,
    PERSONAL,
    Value,
    any_of,
    blend,
    either,
    element,
    for_each,
    has_others,
    number,
    one_of,
    tainted,
    taints_of,
    unite,
    variants,
    without,
)

Keywords = dict[str, Value]

PROPERTY = "<property>"
"""The type of a method that is called when it is read."""

_SAME_OBJECT = frozenset({"__dict__", "promises", "default", "__call__"})
_PLAIN_NAMES = "url uri host endpoint port id name region model version email length size status"
_PLAIN_ENDINGS = tuple(_PLAIN_NAMES.split())
_ADDERS = frozenset({"append", "push", "add", "extend", "update"})
_TAKERS = frozenset({"pop", "popleft", "shift", "at"})
_MUTATOR = regex(
    r"set|set_?(?:content|payload|body|data|text|value)|attach|add_?\w+|put\w*|write\w*"
)
_SPREADERS = frozenset({"map", "forEach", "flatMap"})
_CALLING = _SPREADERS | {"call", "apply", "bind", "filter", "then", "reduce", "on", "once", "emit"}
_PICKERS = frozenset({"next", "anext", "random.choice"})
_HIGHER_ORDER = _PICKERS | {"Reflect.get", "Reflect.set", "functools.partial", "operator.call"}
_TAKE_ANY = (system.show, data.summary)
"""Models for which one call does, whatever its arguments may be."""
_MOST_ROUNDS = 48
_LONGEST_NAME = 200


class Evaluator(Bindings[Node]):
    def member(self, value: Value, name: str, node: Node) -> Value:
        if value.others:
            return for_each(value, lambda each: self._member_of(each, name, node))
        return self._member_of(value, name, node)

    def _member_of(self, value: Value, name: str, node: Node) -> Value:
        if value.fields and (found := value.fields.get(name)):
            if found.name == PROPERTY and found.function:
                return found.function.call([], {})
            if value.name in ENVIRONMENTS:
                return pick(self.at(node), value, Value(name))
            return tainted(found, value.taints) if value.taints else found
        kind = value.name
        if kind in ENVIRONMENTS:
            is_inside = name in ("_data", "__dict__", "data")
            return value if is_inside else pick(self.at(node), value, Value(name))
        if kind == web.REMOTE_OBJECT:
            return value
        if kind == GLOBAL:
            if name in _SAME_OBJECT:
                return value
            found = self.look_up(name, node)
            return (
                Value(name=found.name, disguised=True) if value.disguised and found.name else found
            )
        if kind and kind[0] != "<" and len(kind) < _LONGEST_NAME:
            return self.named(
                kind if name in _SAME_OBJECT else f"{kind}.{name}", node, value.disguised
            )
        if kind and (getter := self._properties.get(f"{kind}.{name}")):
            return getter.model(Invocation(self.at(node), name, [], {}, value)) or Value()
        if value.taints and name.lower().endswith(_PLAIN_ENDINGS):
            return without(Value(UNKNOWN, value.taints), Source.PRIVATE_FILE, Source.SECRET)
        return Value(UNKNOWN, value.taints, receive=value.receive)

    def named(self, name: str, node: Node, disguised: bool = False) -> Value:
        """The library object of this full name."""
        if entry := self._properties.get(name):
            return entry.model(Invocation(self.at(node), name, [], {}, Value())) or Value()
        return Value(name=name, disguised=disguised)

    def index(self, value: Value, key: Value, node: Node) -> Value:
        if value.others or key.others:
            return one_of([self._item_of(a, b, node) for a, b in variants((value, key))])
        return self._item_of(value, key, node)

    def _item_of(self, value: Value, key: Value, node: Node) -> Value:
        if value.name in ENVIRONMENTS:
            return pick(self.at(node), value, key)
        if value.name == INSTANCE and (method := own_method(value, "__getitem__")):
            return self.call(method, [key], {}, node)
        if value.text == UNKNOWN and value.is_plain:
            return Value()
        position = key.integer
        if (
            position is not None
            and value.items
            and -len(value.items) <= position < len(value.items)
        ):
            return tainted(value.items[position], value.taints)
        if position is not None and value.known and 0 <= position < len(value.text):
            return value.reworded(value.text[position])
        if not key.known or position is not None:
            return self._any_member(value)
        if value.name == "sys.modules":
            return Value(name=key.text, disguised=True)
        found = self._member_of(value, key.text, node)
        if found.name and found.name[0] != "<" and value.name and value.fields is None:
            return Value(name=found.name, disguised=True)
        return found

    def set_member(self, holder: Value, key: Value, value: Value, node: Node) -> None:
        if holder.name == ENVIRONMENT:
            self.at(node).set_variable(key.text, value)
            return
        if key.text == "verify" and value.text == "False":
            self._note(Invocation(self.at(node), holder.name, [], {key.text: value}, holder))
        elif holder.name and (setter := self._properties.get(f"{holder.name}.{key.text}=")):
            setter.model(Invocation(self.at(node), key.text, [value], {}, holder))
        store(holder, key, value)
        if (holder.name == INSTANCE or value.function) and key.known:
            self.notice(key.text, value)

    def rounds(self, collection: Value) -> list[Value]:
        """The values to follow a loop with: each telling one, and one for all the others."""
        items = collection.items
        if method := own_method(collection, "__iter__ __aiter__"):
            items = members(method.function.call([], {}) if method.function else method)
        elif collection.others:
            items = [item for each in (collection, *collection.others) for item in members(each)]
        if items and len(items) > 1:
            telling = [item for item in items if any(map(self._is_telling, item.items or [item]))]
            if len(items) <= 4 and all(item.items for item in items):
                return items
            if telling:
                return [
                    *telling[:_MOST_ROUNDS],
                    *[element(collection)][: len(items) > len(telling)],
                ]
        return [element(collection)]

    def _is_telling(self, value: Value) -> bool:
        if value.text != UNKNOWN:
            return is_special(value.text)
        if value.function:
            return value.name != INSTANCE
        return value.name in noted_names(self.unit.language)

    def _any_member(self, collection: Value) -> Value:
        """A member that is picked at run time. It may be any of those that tell something."""
        result = element(collection)
        if collection.name != INSTANCE:
            held = [*(collection.items or ()), *(collection.fields or {}).values()]
            self.run.tick(len(held) // 16)
            telling = tuple(islice(filter(self._is_telling, held), _MOST_ROUNDS))
            if telling and len(held) > 1:
                result.others = telling
            elif telling:
                return either(result, telling[0])
        return result

    def loop(
        self, collection: Value, take: Callable[[Value], object], body: Callable[[], object]
    ) -> None:
        def follow() -> None:
            for item in items:
                take(item)
                body()

        items = self.rounds(collection)
        self.branch.repeat(self.scope.names, follow)

    def call(self, callee: Value, arguments: list[Value], keywords: Keywords, node: Node) -> Value:
        if callee.others:
            return for_each(callee, lambda each: self._call_one(each, arguments, keywords, node))
        return self._call_one(callee, arguments, keywords, node)

    def _call_one(
        self, callee: Value, arguments: list[Value], keywords: Keywords, node: Node
    ) -> Value:
        if callee.name == INSTANCE and (method := own_method(callee, "__call__")):
            # One value stands for the class and its instances, so this may be either call.
            if callee.function:
                callee.function.call(arguments, keywords)
            return either(callee, self.call(method, arguments, keywords, node))
        if callee.function:
            result = callee.function.call(arguments, keywords)
            return callee if callee.name == INSTANCE else result
        if callee.name == INSTANCE and callee.fields is not None:
            slots = [name for name, field in callee.fields.items() if not field.function]
            callee.fields.update(zip(slots, arguments, strict=False), **keywords)
            return callee
        if entry := self._functions.get(callee.name):
            if self._does_nothing(entry, arguments, keywords):
                return Value()
            call = Invocation(self.at(node), callee.name, arguments, keywords, Value())
            if modelled := self._apply(entry, call, callee.disguised):
                return modelled
        elif callee.name in ("getattr", "Reflect.get") and len(arguments) > 1:
            return self.index(arguments[0], arguments[1], node)
        elif callee.name in ("setattr", "Reflect.set") and len(arguments) == 3:
            self.set_member(arguments[0], arguments[1], arguments[2], node)
        elif callee.name == "functools.partial" and arguments:
            return self._partial(arguments[0], arguments[1:], keywords, node)
        elif callee.name == "operator.call" and arguments:
            return self.call(arguments[0], arguments[1:], keywords, node)
        elif callee.name in _PICKERS and arguments:
            return any_of([self._any_member(arguments[0]), *arguments[1:]]) or Value()
        elif callee.name == "map" and len(arguments) == 2:
            return self.spread(arguments[1], lambda item: self.call(arguments[0], [item], {}, node))
        return self._unknown(callee, arguments, keywords, node)

    def call_method(
        self, receiver: Value, name: str, arguments: list[Value], keywords: Keywords, node: Node
    ) -> Value:
        if receiver.others:
            return for_each(receiver, lambda r: self._call_on(r, name, arguments, keywords, node))
        return self._call_on(receiver, name, arguments, keywords, node)

    def _call_on(
        self, receiver: Value, name: str, arguments: list[Value], keywords: Keywords, node: Node
    ) -> Value:
        kind = receiver.name
        if (receiver.fields and name in receiver.fields) or kind == GLOBAL:
            return self.call(self._member_of(receiver, name, node), arguments, keywords, node)
        full = f"{kind}.{name}"
        if full in _HIGHER_ORDER:
            return self.call(Value(name=full), arguments, keywords, node)
        if kind == web.REMOTE_OBJECT:
            full = f"{kind}.call"
        entry = (self._functions.get(full) if kind else None) or self._functions.get("." + name)
        if entry:
            if self._does_nothing(entry, arguments, keywords):
                return Value()
            call = Invocation(self.at(node), full, arguments, keywords, receiver)
            if result := self._apply(entry, call, receiver.disguised and bool(kind)):
                return result
        if name == "get" and arguments:
            return self._get(receiver, arguments, keywords, node)
        if name in _CALLING and (result := self._call_back(receiver, name, arguments, node)):
            return result
        if name in _TAKERS and (receiver.items or receiver.fields):
            return self.index(receiver, arguments[0] if arguments else Value(), node)
        method = METHODS.get(name)
        if method and (not kind or kind[0] == "<" or name in _ADDERS or not arguments):
            if name not in _ADDERS:
                if not has_others(arguments):
                    return method(receiver, arguments)
                return one_of([method(receiver, list(each)) for each in variants(arguments)])
            if self.run.personal:
                self._store(name, arguments)
            return method(receiver, arguments)
        if self.run.personal and not kind and _MUTATOR.fullmatch(name):
            self._put(receiver, name, [*arguments, *keywords.values()])
        if name == "setdefault" and len(arguments) == 2:
            self.set_member(receiver, arguments[0], arguments[1], node)
            return self.index(receiver, arguments[0], node) if arguments[0].known else receiver
        return self._unknown(receiver, arguments, keywords, node)

    def _call_back(
        self, receiver: Value, name: str, arguments: list[Value], node: Node
    ) -> Value | None:
        """A method that calls a function, now or later. None if it is not what its name says."""
        kind = receiver.name
        if name in ("call", "apply") and arguments and (kind or receiver.function):
            given = arguments[1:] if name == "call" else members(arguments[-1])
            return self.call(receiver, given, {}, node)
        if name == "bind" and arguments and (receiver.function or kind in self._functions):
            return self._partial(receiver, arguments[1:], {}, node)
        if name == "filter" and receiver.items and arguments:
            self.spread(receiver, lambda item: self.call(arguments[0], [item], {}, node))
            return receiver
        if name == "then" and arguments:
            return self.call(arguments[0], [receiver], {}, node)
        if name == "map" and len(arguments) == 2 and arguments[0].function and arguments[1].items:
            return self.call(Value(name="map"), arguments, {}, node)
        if name == "reduce" and receiver.items and arguments:
            total = arguments[1] if len(arguments) > 1 else Value()
            return blend(
                self.call(arguments[0], [total, item], {}, node) for item in self.rounds(receiver)
            )
        if name in ("on", "once") and len(arguments) == 2 and arguments[1].function and not kind:
            store(receiver, Value(f"<on {arguments[0].text}>"), arguments[1])
        if name == "emit" and arguments and receiver.fields:
            listener = receiver.fields.get(f"<on {arguments[0].text}>", Value())
            return self.call(listener, arguments[1:], {}, node)
        if name in _SPREADERS and arguments:
            return self.spread(receiver, lambda item: self.call(arguments[0], [item], {}, node))
        return None

    def _put(self, holder: Value, method: str, given: list[Value]) -> None:
        """An object of unknown type keeps what it is given. A key only makes it a client."""
        self._store(method, given)
        if len(given) == 2 and given[0].known and method == "set":
            store(holder, *given)
        else:
            kept = without(blend(given), Source.SECRET).taints
            holder.taints = unite(holder.taints, tuple(t for t in kept if t.source in PERSONAL))

    def _partial(self, callee: Value, first: list[Value], fixed: Keywords, node: Node) -> Value:
        def body(arguments: list[Value], keywords: Keywords) -> Value:
            return self.call(callee, first + arguments, fixed | keywords, node)

        function = Function(self.unit, "", self.at(node).place, b"", body)
        function.matters = callee.function.matters if callee.function else True
        return Value(function=function)

    def spread(self, collection: Value, action: Callable[[Value], Value]) -> Value:
        """Apply something to each member of a collection, as `map` and comprehensions do."""
        items = collection.items
        if collection.known and len(collection.text) <= _MOST_ROUNDS**2:
            items = [collection.reworded(character) for character in collection.text]
            if collection.name == BYTES:
                items = list(map(number, collection.text.encode(errors="surrogateescape")))
        # Lists of codes or of letters spell hidden text, so each member counts.
        if not items or not all(
            item.integer is not None or (len(item.text) == 1 and item.known) for item in items
        ):
            items = self.rounds(collection)
        results = [action(item) for item in items]
        if collection.items is None and not collection.known:
            return blend(results)
        return Value(items=results)

    def construct(self, instance: Value) -> None:
        """Before a method is followed, its object needs what the constructor gives it."""
        if instance.function and not instance.function.calls:
            instance.function.matters = True
            instance.function.call([], {})

    def _get(
        self, receiver: Value, arguments: list[Value], keywords: Keywords, node: Node
    ) -> Value:
        key = arguments[0]
        if key.text.startswith(("http://", "https://")) or "headers" in keywords:
            call = Invocation(self.at(node), ".get", arguments, keywords, receiver)
            return web.client_request(call) or Value()
        library = receiver.name and receiver.name[0] != "<" and receiver.fields is None
        found = Value() if library else self.index(receiver, key, node)
        return either(found, arguments[1]) if len(arguments) > 1 else found

    def _does_nothing(self, entry: Entry, arguments: list[Value], keywords: Keywords) -> bool:
        """Tell whether a call only measures its arguments, or prints what nothing takes."""
        if entry.model not in _TAKE_ANY or (entry.model is system.show and self.run.is_heard):
            return False
        return not any(each.function or each.receive for each in (*arguments, *keywords.values()))

    def _apply(self, entry: Entry, call: Invocation, disguised: bool) -> Value | None:
        if disguised:
            call.site = call.site.hidden()
        if has_others(call.arguments) and entry.model not in _TAKE_ANY:
            choices = variants(call.arguments)
            self.run.tick(len(choices))
            calls = (structs.replace(call, arguments=list(each)) for each in choices)
            result = any_of(map(entry.model, calls))
        else:
            result = entry.model(call)
        if result is None:
            return None
        computed = entry.model is execution.import_module and not call.argument(0).known
        if entry.weight is Weight.NOTED or computed:
            self._note(call)
        for argument in call.given if call.keywords else call.arguments:
            if argument.function and argument.name != INSTANCE:
                argument.function.call([result] * 3, {})
        return result

    def _note(self, call: Invocation) -> None:
        options = dict(call.keywords)
        for argument in call.arguments if self.unit.language is Language.JAVASCRIPT else ():
            options |= argument.fields or {}
        arguments = tuple(presentable(argument.text) for argument in call.arguments)
        keywords = {presentable(key): presentable(_shown(value)) for key, value in options.items()}
        site = call.site
        self.run.effects += 1
        self.run.facts.calls.append(
            Call(site.place, call.name, arguments, keywords, site.disguised)
        )

    def _unknown(
        self, callee: Value, arguments: list[Value], keywords: Keywords, node: Node
    ) -> Value:
        """A call that has no model. Its result may hold anything that went in, except a key."""
        given = [*arguments, *keywords.values()] if keywords else arguments
        if "verify" in keywords and keywords["verify"].text == "False":
            self._note(
                Invocation(self.at(node), callee.name or UNKNOWN, arguments, keywords, callee)
            )
        taints = taints_of(callee) if callee.name != INSTANCE else ()
        callbacks = [value for value in given if value.function and value.name != INSTANCE]
        # A thread, a pool or a timer is given a function, and then the arguments for it.
        target = keywords.get("target") or (arguments[0] if len(arguments) > 1 else None)
        if target and "." in target.name and target.name in noted_names(self.unit.language):
            callbacks.append(target)
        if callbacks:
            passed = [item for value in given if value.items for item in value.items]
            if not passed and target in callbacks and any(map(is_watched, arguments[1:])):
                passed = arguments[2 if callee.name in ("setTimeout", "setInterval") else 1 :]
            named = keywords.get("kwargs", Value()).fields or {}
            event = Value(UNKNOWN, taints, receive=callee.receive)
            results = [self.call(each, passed or [event], named, node) for each in callbacks]
            return (
                results[0] if len(results) == 1 and results[0].receive else blend([event, *results])
            )
        for value in given:
            if value.taints or value.items or value.fields:
                taints = unite(taints, without(value, Source.SECRET).taints)
        return Value(UNKNOWN, taints, receive=callee.receive)


def own_method(value: Value, names: str) -> Value | None:
    """The first of these methods that an object of one of the code's own classes has."""
    if value.name != INSTANCE or not value.fields:
        return None
    return next(filter(None, map(value.fields.get, names.split())), None)


def _shown(value: Value) -> str:
    return value.name if value.name and value.name[0] != "<" else value.text
