"""A stand-in for the part of Stripe that refunds and credits use. It is strict about routes and parameters."""

import copy
import itertools
import re
from datetime import timedelta
from urllib.parse import parse_qsl

from bot.playground.faulty_server import FaultyServer
from bot.playground.loopback import Response

TOKEN_ENV, BUYER = "STRIPE_KEY", "sam@example.org"
KEYS_LAST = timedelta(hours=24)
LISTING = ("limit", "starting_after")
# By method and route: its handler, the permission that it needs, and the parameters that it takes beside `expand`.
ROUTES = {
    ("GET", "payment_intents"): ("list", "payment_intent_read", LISTING),
    ("GET", "payment_intents/ID"): ("show", "payment_intent_read", ()),
    ("GET", "charges"): ("list", "charge_read", ("customer", *LISTING)),
    ("GET", "charges/ID"): ("show", "charge_read", ()),
    ("GET", "refunds"): ("list", "charge_read", ("charge", *LISTING)),
    ("GET", "refunds/ID"): ("show", "charge_read", ()),
    ("POST", "refunds"): ("refund", "charge_write", ("charge", "amount", "reason", "metadata")),
    ("GET", "customers"): ("list", "customer_read", ("email", *LISTING)),
    ("GET", "customers/search"): ("search", "customer_read", ("query", "limit")),
    ("GET", "customers/ID/balance_transactions"): ("entries", "customer_read", ("created", *LISTING)),
    ("POST", "customers/ID/balance_transactions"): (
        "enter",
        "customer_write",
        ("amount", "currency", "description", "metadata"),
    ),
    ("GET", "checkout/sessions"): ("sessions", "checkout_session_read", ("customer_details", "status", *LISTING)),
}
ENTRY, SESSION = "customer_balance_transaction", "checkout.session"


class Rejected(Exception):
    def __init__(self, status, message, code=None, kind="invalid_request_error"):
        error = {"type": kind, "message": message} | ({"code": code} if code else {})
        self.response = Response.json({"error": error}, status)


class StripeStandIn(FaultyServer):
    def __init__(self, clock, key="rk_test_51StandIn"):
        self.clock, self.key = clock, key
        self.objects = {}  # by id, oldest first
        self.withheld = set()  # permissions that the key lacks
        self.has_search = True
        self.new_refunds = ("succeeded", None)  # the status and its reason
        self.server_errors = 0  # this many writes are carried out, and answered with a 500
        self.conflicts = 0  # this many are carried out, and answered as if another try were still running
        self._answers = {}  # by idempotency key: when it was first used, what was asked, and the answer
        self._numbers = itertools.count(1)
        super().__init__()

    @property
    def settings(self):
        return {"kind": "stripe", "url": self.url, "token_env": TOKEN_ENV}

    @property
    def refunds(self):
        """The amount of every refund, whatever came of it, oldest first."""
        return [refund["amount"] for refund in self.all("refund")]

    @property
    def entries(self):
        return [entry["amount"] for entry in self.all(ENTRY)]

    def all(self, kind, **wanted):
        found = [one for one in list(self.objects.values()) if one["object"] == kind]
        return [one for one in found if all(one.get(name) == value for name, value in wanted.items())]

    def add_customer(self, email=BUYER):
        return self._add("cus", "customer", email=email, name="Sam Sample", currency=None)["id"]

    def delete_customer(self, customer):
        self.objects[customer] = {"id": customer, "object": "customer", "deleted": True}

    def add_intent(self, amount, currency="usd", customer=None):
        fields = {"amount": amount, "currency": currency, "customer": customer, "description": "Blue flask"}
        return self._add("pi", "payment_intent", **fields, status="requires_payment_method", latest_charge=None)["id"]

    def add_charge(self, amount, currency="usd", customer=None, intent=None, **changes):
        fields = {
            "amount": amount,
            "amount_captured": amount,
            "billing_details": {"name": None, "email": None},
            "captured": True,
            "currency": currency,
            "customer": customer,
            "description": "Blue flask",
            "disputed": False,
            "payment_intent": intent,
            "receipt_email": None,
            "status": "succeeded",
        }
        charge = self._add("ch", "charge", **fields | changes)
        if intent:
            status = "succeeded" if charge["status"] == "succeeded" else "requires_payment_method"
            self.objects[intent] |= {"latest_charge": charge["id"], "status": status}
        return charge["id"]

    def sell(self, amount, currency="usd", customer=None, **changes):
        """Add an intent that is paid, and return its id. `changes` are to its charge."""
        intent = self.add_intent(amount, currency, customer)
        self.add_charge(amount, currency, customer, intent, **changes)
        return intent

    def sell_to_guest(self, amount, email):
        intent = self.sell(amount, billing_details={"name": "Gale Guest", "email": email})
        self._add("cs", SESSION, payment_intent=intent, status="complete", customer_details={"email": email})
        return intent

    def settle(self, refund, status, why=None):
        self.objects[refund] |= {
            "status": status,
            "pending_reason": why if status == "pending" else None,
            "failure_reason": why if status in ("failed", "canceled") else None,
        }

    def invoice(self, customer, amount, currency="usd"):
        """Bill the customer, which spends as much of their credit as it can."""
        if (spent := min(amount, -self.balance(customer, currency))) > 0:
            self._add_entry(customer, spent, currency, type="applied_to_invoice")

    def balance(self, customer, currency="usd"):
        return sum(entry["amount"] for entry in self.all(ENTRY, customer=customer, currency=currency))

    def forget_keys(self):
        """Do what a day's outage would."""
        with self._lock:
            self._answers.clear()

    def _is_write(self, request):
        return request.method == "POST"

    def _too_many(self):
        return Rejected(429, "Too many requests hit the API too quickly.", "rate_limit").response

    def _act(self, request):
        try:
            action = self._action(request)
            key = request.headers.get("idempotency-key") if self._is_write(request) else None
            return (
                self._once(key, (request.path, sorted(parse_qsl(request.body.decode()))), action) if key else action()
            )
        except Rejected as rejected:
            return rejected.response

    def _action(self, request):
        """Check what Stripe checks before it keeps an answer, and return the function that does the work."""
        secret = request.headers.get("authorization", "").removeprefix("Bearer ")
        masked = f"{secret[:8]}****{secret[-4:]}"
        if secret != self.key:
            raise Rejected(401, f"Invalid API Key provided: {masked}")
        steps = request.path.removeprefix("/v1/").split("/")
        name = steps.pop(1) if steps[1:] and steps[1] not in ("search", "sessions") else None
        route = "/".join([steps[0], *["ID"] * bool(name), *steps[1:]])
        if (request.method, route) not in ROUTES:
            raise Rejected(404, f"Unrecognized request URL ({request.method}: {request.path}).")
        handler, permission, takes = ROUTES[request.method, route]
        if permission in self.withheld:
            raise Rejected(403, f"The provided key '{masked}' does not have the permission 'rak_{permission}'.")
        given = _nested(parse_qsl(request.body.decode() if self._is_write(request) else request.query))
        expand = given.pop("expand", {}).values()
        if unknown := given.keys() - set(takes):
            raise Rejected(400, f"Received unknown parameter: {min(unknown)}", "parameter_unknown")
        if any(len(label) > 40 or len(value) > 500 for label, value in given.get("metadata", {}).items()):
            raise Rejected(400, "Metadata keys can have up to 40 characters, and values up to 500.")

        def action():
            body = copy.deepcopy(getattr(self, f"_{handler}")(steps[0].removesuffix("s"), name, given))
            for path in expand:
                self._expand(body, path.split("."))
            return Response.json(body | ({"url": request.path} if "has_more" in body else {}))

        return action

    def _once(self, key, asked, action):
        if key in self._answers and self.clock() - self._answers[key][0] < KEYS_LAST:
            _, first_asked, answer = self._answers[key]
            if asked != first_asked:
                raise Rejected(400, "A key can only be used with the same parameters.", kind="idempotency_error")
            return Response(answer.body, answer.status, answer.content_type, {"Idempotent-Replayed": "true"})
        try:
            answer = action()
        except Rejected as rejected:
            answer = rejected.response
        if self.server_errors:
            self.server_errors -= 1
            answer = Rejected(500, "An unknown error occurred.", kind="api_error").response
        self._answers[key] = (self.clock(), asked, answer)
        if self.conflicts:
            self.conflicts -= 1
            raise Rejected(409, "Another request is using this key.", "idempotency_key_in_use")
        return answer

    def _expand(self, body, steps):
        if not steps or body is None:
            return
        field, *rest = steps
        if field == "refunds" and body["object"] == "charge":
            page = _page(self.all("refund", charge=body["id"]), {}) | {"url": f"/v1/charges/{body['id']}/refunds"}
            body[field] = copy.deepcopy(page)
        elif field not in body:
            raise Rejected(400, f"This property cannot be expanded ({field}).")
        elif isinstance(body[field], str):
            body[field] = copy.deepcopy(self.objects[body[field]])
        for inner in body[field] if field == "data" else [body[field]]:
            self._expand(inner, rest)

    def _add(self, prefix, kind, **fields):
        name = f"{prefix}_3Sx{next(self._numbers):05d}Test"
        common = {"id": name, "object": kind, "created": int(self.clock().timestamp()), "metadata": {}}
        self.objects[name] = common | ({} if kind == "refund" else {"livemode": "_live_" in self.key}) | fields
        return self.objects[name]

    def _add_entry(self, customer, amount, currency, **fields):
        self.objects[customer]["currency"] = self.objects[customer]["currency"] or currency
        ending = self.balance(customer, currency) + amount
        where = {"customer": customer, "currency": currency}
        return self._add("cbtxn", ENTRY, amount=amount, ending_balance=ending, **where, **fields)

    def _show(self, kind, name, _=None, status=404):
        found = self.objects.get(name, {})
        if found.get("object") != kind or found.get("deleted"):
            raise Rejected(status, f"No such {kind}: '{name}'", "resource_missing")
        return found

    def _list(self, kind, _, given):
        return _page(self.all(kind, **{name: given[name] for name in given.keys() - set(LISTING)}), given)

    def _search(self, kind, _, given):
        """As at Stripe, case is ignored, and an address that only contains the words matches too."""
        match = re.fullmatch(r'email:"((?:[^"\\]|\\.)*)"', given.get("query", ""))
        if not (match and self.has_search):
            raise Rejected(400, "This search cannot be made.")
        wanted = re.sub(r"\\(.)", r"\1", match[1]).lower()
        found = [one for one in self.all(kind) if wanted in (one.get("email") or "").lower()]
        return _page(found, given) | {"object": "search_result", "next_page": None}

    def _sessions(self, _kind, _name, given):
        return self._list(SESSION, None, given)

    def _entries(self, kind, name, given):
        since = _whole(given.get("created", {}).get("gte", "0"))
        entries = self.all(ENTRY, customer=self._show(kind, name)["id"])
        return _page([entry for entry in entries if entry["created"] >= since], given)

    def _enter(self, kind, name, given):
        customer = self._show(kind, name)["id"]
        if missing := {"amount", "currency"} - given.keys():
            raise Rejected(400, f"Missing required param: {min(missing)}.", "parameter_missing")
        notes = {"description": given.get("description"), "metadata": given.get("metadata", {})}
        return self._add_entry(customer, _whole(given["amount"]), given["currency"], type="adjustment", **notes)

    def _refund(self, _kind, _name, given):
        charge = self._show("charge", given.get("charge"), status=400)
        if given.get("reason") not in (None, "duplicate", "fraudulent", "requested_by_customer"):
            raise Rejected(400, "Invalid reason: must be one of duplicate, fraudulent, or requested_by_customer")
        if charge["disputed"]:
            raise Rejected(400, f"Charge {charge['id']} has been charged back.", "charge_disputed")
        counted = [
            one for one in self.all("refund", charge=charge["id"]) if one["status"] not in ("failed", "canceled")
        ]
        if not (left := charge["amount_captured"] - sum(one["amount"] for one in counted)):
            raise Rejected(400, f"Charge {charge['id']} has already been refunded.", "charge_already_refunded")
        if not 0 < (amount := _whole(given.get("amount", str(left)))) <= left:
            raise Rejected(400, "Refund amount is greater than unrefunded amount on charge.", "amount_too_large")
        copied = {"charge": charge["id"], "payment_intent": charge["payment_intent"], "currency": charge["currency"]}
        notes = {"reason": given.get("reason"), "metadata": given.get("metadata", {})}
        refund = self._add("re", "refund", amount=amount, **copied, **notes)
        self.settle(refund["id"], *self.new_refunds)
        return refund


def _nested(pairs):
    """Return a form's values, with `a[b]` as `b` in a mapping `a`."""
    given = {}
    for number, (name, value) in enumerate(pairs):
        outer, bracket, inner = name.removesuffix("]").partition("[")
        if bracket:
            given.setdefault(outer, {})[inner or number] = value
        else:
            given[outer] = value
    return given


def _whole(text):
    if not text.removeprefix("-").isdecimal():
        raise Rejected(400, f"Invalid integer: {text}", "parameter_invalid_integer")
    return int(text)


def _page(oldest_first, given):
    if not 1 <= (limit := _whole(given.get("limit", "10"))) <= 100:
        raise Rejected(400, "Invalid limit: must be between 1 and 100.")
    found = oldest_first[::-1]
    if after := given.get("starting_after"):
        found = found[[one["id"] for one in found].index(after) + 1 :]
    return {"object": "list", "data": found[:limit], "has_more": len(found) > limit}
