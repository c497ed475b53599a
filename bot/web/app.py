"""The web app: health, and Slack's requests in HTTP mode."""

from collections.abc import Callable, Mapping, Sequence
from importlib.metadata import version

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi_offline import FastAPIOffline
from sqlalchemy.exc import DBAPIError
from sqlmodel import select

from bot.web.decisions.routes import decision_routes
from bot.workflow.steward import Steward

SLACK_BODY_LIMIT = 2_000_000

# From a request's body and headers to the answer's status, body and headers.
SlackEndpoint = Callable[[str, Mapping[str, str]], tuple[int, str, Mapping[str, Sequence[str]]]]


def build_web_app(steward: Steward, slack: SlackEndpoint | None) -> FastAPI:
    app = FastAPIOffline(title="Steward", version=version("steward"), redoc_url=None)  # its /docs needs no CDN
    app.state.steward = steward
    app.include_router(decision_routes(steward))

    @app.get("/healthz", include_in_schema=False)
    def health() -> dict[str, str]:
        try:
            with steward.read() as tx:
                tx.session.exec(select(1))
        except DBAPIError:
            raise HTTPException(503, "the database does not answer") from None
        return {"status": "ok"}

    if slack:

        @app.post("/slack/events", include_in_schema=False)
        async def slack_events(request: Request) -> Response:
            body = (await read_body(request, SLACK_BODY_LIMIT)).decode(errors="replace")
            status, answer, headers = await run_in_threadpool(slack, body, request.headers)
            return Response(answer, status, {name: values[0] for name, values in headers.items()})

    return app


async def read_body(request: Request, limit: int) -> bytes:
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > limit:
            raise HTTPException(413, f"the body is over the limit of {limit} bytes")
    return body
