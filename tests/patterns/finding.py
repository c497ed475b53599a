"""Finds every pattern that the project gives to `re`, and prints them as JSON. It needs a process of its own.

Each call of `re` is found in the source, and its patterns are worked out from its module's names and the loops around
it. Those that are passed in, or made of an office's words, are seen while the modules load and `exercise` runs.
"""

import ast
import gc
import importlib
import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[2]
PACKAGES = ("bot", "tasks", "models", "prompts")
ANCHORED = ("match", "fullmatch")
FLAGS_AT = {"compile": 1, "split": 3, "sub": 4, "subn": 4} | dict.fromkeys(
    (*ANCHORED, "search", "findall", "finditer"), 2
)
# Between them, these reach each language's patterns for a booking, for a correction and for the guards.
MESSAGES = (
    "close Fuji some day",
    "I need a room with a screen tomorrow 2-3pm",
    "actually until 5pm",
    "改成到五點",
    "訂明天下午有螢幕的會議室",
    "is the Lawyer Lounge more than a lawyer needs?",
)
ANSWER = "Room 1,234 has been booked for 7 days."


def exercise() -> None:
    """Run the code whose patterns cannot be worked out from the source."""
    from bot.evaluation.cases import _compiled
    from bot.playground.sample import EMPLOYEE
    from bot.policy.signals import sensitive_word
    from bot.runtime import people
    from bot.skills.booking.domain.recurrence import Recurrence
    from bot.testing.office import Office
    from bot.workflow.context import TransactionContext

    _compiled(1)
    Recurrence.parse("FREQ=DAILY", datetime.now(UTC))
    sensitive_word("the Lawyer Lounge", ["lawyer", "律師"], ["Lawyer Lounge"])
    with TemporaryDirectory() as folder, closing(Office(Path(folder))) as office:
        office.say(EMPLOYEE, "ponder the sphinx", "The handbook allows 1,234 days.")
        for text in MESSAGES:
            office.say(EMPLOYEE, text, ANSWER, ANSWER)
        with office.open_shop().steward.read() as tx:
            context = TransactionContext(tx, people.actor(tx, EMPLOYEE))
            for intent in tx.registry.intents.values():
                for text in intent.examples if intent.extract else ():
                    intent.extract(context, text.replace("NAME", "Fuji"))


def find(paths: dict[Path, Path]) -> Iterator[tuple[str, str | None, int, str]]:
    """Yield each place, pattern, flags and method. `paths` gives each file's root. An unknown pattern is None."""
    seen, compile_ = defaultdict(set), re._compile

    def recording(pattern, flags):
        caller = sys._getframe(2)
        seen[caller.f_code.co_filename, caller.f_lineno].add((pattern, flags))
        return compile_(pattern, flags)

    re._compile = recording
    modules = [Module(path, root) for path, root in paths.items()]
    exercise()
    for module in modules:
        for call in module.calls():
            patterns = module.patterns(call) | seen[str(module.path), call.lineno]
            for pattern, flags in sorted(patterns) or [(None, 0)]:
                for method in module.methods(call, modules):
                    yield f"{module.path}:{call.lineno}", pattern, int(flags), method


class Module:
    def __init__(self, path: Path, root: Path) -> None:
        name = ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
        self.path, self.names = path, vars(importlib.import_module(name))
        tree = ast.parse(path.read_text(encoding="utf-8"))
        self.parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
        self.uses = defaultdict(set)  # the attributes that are taken of each name, and None where it is passed on whole
        for node, parent in self.parents.items():
            if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
                user = self.parents[parent] if isinstance(parent, ast.IfExp) else parent
                self.uses[node.id if isinstance(node, ast.Name) else node.attr].add(getattr(user, "attr", None))

    def calls(self) -> Iterator[ast.Call]:
        for node in self.parents:
            match node:
                case ast.Call(ast.Attribute(ast.Name("re"), function)) if function in FLAGS_AT:
                    yield node
                case ast.ImportFrom("re") | ast.alias("re", str()):
                    raise SystemExit(f"{self.path}: write `import re`, so that its patterns can be found")

    def patterns(self, call: ast.Call) -> set[tuple[str, int]]:
        """Return the call's patterns with their flags, or none if they depend on more than the source shows."""
        flags = [keyword.value for keyword in call.keywords if keyword.arg == "flags"]
        flags += [*call.args[FLAGS_AT[call.func.attr] :], ast.Constant(0)]
        both, loops = ast.unparse(ast.Tuple([call.args[0], flags[0]])), "for _ in [0]"
        both = re.sub(r"re\.escape\((?:[^()]|\([^()]*\))*\)", "str(0)", both)  # any text can stand for an escaped one
        for loop in self._loops_around(call):
            longer = f"{loops} for {ast.unparse(loop.target)} in ({ast.unparse(loop.iter)})"
            if self._evaluate(f"[0 {longer}]"):
                loops = longer
        return self._evaluate(f"{{{both} {loops}}}") or set()

    def methods(self, call: ast.Call, modules: list["Module"]) -> list[str]:
        """Return how the pattern is used. All but `match` and `fullmatch` count as a search, which is the slowest."""
        used = {call.func.attr}
        match self.parents[call]:
            case ast.Assign([ast.Name(name)]) if call.func.attr == "compile" and name in self.names:
                pattern = self.names[name]
                users = [module for module in modules if module.names.get(name, pattern) is pattern]
                used = {use for module in users for use in module.uses[name]}
        return sorted({method if method in ANCHORED else "search" for method in used})

    def _loops_around(self, node: ast.AST) -> list[ast.For | ast.comprehension]:
        own = [node] if isinstance(node, ast.For) else getattr(node, "generators", [])
        return self._loops_around(self.parents[node]) + own if node in self.parents else []

    def _evaluate(self, source: str) -> object:
        with suppress(NameError):
            return eval(source, dict(self.names))


if __name__ == "__main__":
    gc.disable()  # it would go through every module's tree, again and again
    sources = {path: ROOT for package in PACKAGES for path in sorted((ROOT / package).rglob("*.py"))}
    del sources[ROOT / "models/migrations/env.py"]  # it can be imported only by Alembic
    for folder in sys.argv[1:]:
        sys.path.append(folder)
        sources |= dict.fromkeys(Path(folder).glob("*.py"), Path(folder))
    print(json.dumps(list(find(sources))))
