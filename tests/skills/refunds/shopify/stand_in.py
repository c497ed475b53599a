"""A stand-in for Shopify's Admin API, which runs each document on the published schema and asks for its scopes."""

import json
import threading
from functools import cache
from urllib.parse import parse_qsl

from graphql import (
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLError,
    NoDeprecatedCustomRule,
    execute_sync,
    get_named_type,
    get_operation_ast,
    parse,
    specified_rules,
    validate,
    value_from_ast_untyped,
)

from bot.playground.loopback import HangUp, Loopback, Response
from tests.skills.refunds.shopify.store import Store

CLIENT_ID, SECRET = "4f1c9a", "shpss_secret"
SCOPES = {
    "write_orders",
    "read_all_orders",
    "read_customers",
    "read_store_credit_accounts",
    "write_store_credit_account_transactions",
}
MOST_POINTS, POINTS_A_SECOND = 1000, 100


class ShopifyStandIn(Store):
    def __init__(self, schema):
        super().__init__()
        self.schema, self.scopes, self.shows_customers = schema, set(SCOPES), True
        self.tokens, self.token_lasts = {}, 86399  # each token with the scopes that it was given
        self.points = 2000
        self.operations = []  # the name of each that arrived, or "SignIn"
        # For the next operation of a name: `HangUp` after it, a response in its place, or a function to run first.
        self.faults = {}
        self.bugs = []  # what no client should have sent, or the stand-in could not answer
        self._one_at_a_time = threading.RLock()
        self.server = Loopback(self._answer)
        self.secret = SECRET
        self.settings = {"kind": "shopify", "shop": "acme", "url": self.server.url}
        self.settings |= {"client_id": CLIENT_ID, "token_env": "SHOPIFY_SECRET"}

    def _answer(self, request):
        is_sign_in = request.path == "/admin/oauth/access_token"
        if not is_sign_in and request.path != "/admin/api/2026-10/graphql.json":
            return Response.json({"errors": "Not Found"}, 404)
        body = dict(parse_qsl(request.body.decode())) if is_sign_in else json.loads(request.body)
        name = "SignIn" if is_sign_in else get_operation_ast(_parsed(body["query"])).name.value
        self.operations.append(name)
        if isinstance(fault := self.faults.pop(name, None), Response):
            return fault
        if fault and fault is not HangUp:
            fault()
        with self._one_at_a_time:
            response = self._sign_in(body) if is_sign_in else self._run(request.headers, **body)
        if fault is HangUp:
            raise HangUp
        return response

    def _sign_in(self, form):
        if form != {"grant_type": "client_credentials", "client_id": CLIENT_ID, "client_secret": SECRET}:
            error = "invalid_request" if form["client_id"] == CLIENT_ID else "application_cannot_be_found"
            return Response(f"<title>400 - Oauth error {error}</title>".encode(), 400, "text/html")
        token = f"shpat_{len(self.operations)}"
        self.tokens[token] = set(self.scopes)
        return Response.json({"access_token": token, "scope": ",".join(self.scopes), "expires_in": self.token_lasts})

    def _run(self, headers, query, variables):
        if (scopes := self.tokens.get(headers.get("x-shopify-access-token"))) is None:
            return Response.json({"errors": "[API] Invalid API key or access token"}, 401)
        schema, document = self.schema.graphql, _parsed(query)
        if invalid := _invalid(schema, query):
            self.bugs += invalid
            return Response.json({"errors": [error.formatted for error in invalid]})

        operation = get_operation_ast(document)
        cost = _cost(schema, document, variables, schema.get_root_type(operation.operation), operation.selection_set)
        if cost > MOST_POINTS:
            self.bugs.append(f"{operation.name.value} costs {cost} points")
        points = {"maximumAvailable": 2000, "currentlyAvailable": self.points, "restoreRate": POINTS_A_SECOND}
        extensions = {"cost": {"requestedQueryCost": cost, "throttleStatus": points}}
        if cost > self.points:
            errors = [{"message": "Throttled", "extensions": {"code": "THROTTLED"}}]
            return Response.json({"errors": errors, "extensions": extensions})

        scopes = scopes | {scope.replace("write_", "read_") for scope in scopes}
        directives = [one for field in operation.selection_set.selections for one in field.directives or ()]
        key = next((_argument(one, "key", variables) for one in directives if one.name.value == "idempotent"), None)
        root = self.root() | {"currentAppInstallation": {"accessScopes": [{"handle": scope} for scope in scopes]}}
        context = {"idempotency_key": key, "scopes": scopes}
        result = execute_sync(schema, document, root, context, variables, middleware=[self])
        self.bugs += [error for error in result.errors or () if not error.extensions]
        return Response.json({**result.formatted, "extensions": extensions})

    def resolve(self, resolve, source, info, **arguments):
        """Deny a field that the app may not use. graphql-core calls this for every field, as middleware."""
        field, denied = f"{info.parent_type.name}.{info.field_name}", {"code": "ACCESS_DENIED"}
        # The schema leaves "write_" off the scopes of some mutations.
        held = info.context["scopes"] | {scope.removeprefix("write_") for scope in info.context["scopes"]}
        for name in (field, get_named_type(info.return_type).name.removesuffix("Connection")):
            if (needed := self.schema.scopes.get(name)) and not needed & held:
                raise GraphQLError(f"Access denied for {info.field_name} field.", extensions=denied)
        if field in self.schema.protected and not self.shows_customers:
            raise GraphQLError(f"This app is not approved to use the {info.field_name} field.", extensions=denied)
        return resolve(source, info, **arguments)


_parsed = cache(parse)


@cache
def _invalid(schema, query):
    return validate(schema, _parsed(query), [*specified_rules, NoDeprecatedCustomRule])


def _argument(node, name, variables):
    values = [one.value for one in node.arguments or () if one.name.value == name]
    return value_from_ast_untyped(values[0], variables) if values else None


def _cost(schema, document, variables, parent, selections):
    """Return the requested cost: 1 for an object, 10 for a mutation, and for a connection 2 and each of its nodes."""
    fragments = {one.name.value: one for one in document.definitions if isinstance(one, FragmentDefinitionNode)}
    total = 0
    for node in selections.selections:
        if not isinstance(node, FieldNode):
            fragment = fragments[node.name.value] if isinstance(node, FragmentSpreadNode) else node
            kind = schema.get_type(fragment.type_condition.name.value)
            total += _cost(schema, document, variables, kind, fragment.selection_set)
        elif node.selection_set and node.name.value != "pageInfo":
            kind = get_named_type(parent.fields[node.name.value].type)
            inside = _cost(schema, document, variables, kind, node.selection_set)
            if kind.name.endswith("Connection"):
                total += 2 + _argument(node, "first", variables) * inside
            else:
                total += (10 if parent is schema.mutation_type else 1) + inside
    return total
