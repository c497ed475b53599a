"""What `steward doctor` asks of the provider and the mail server. It pays nothing, and sends no mail."""

from collections.abc import Iterator

from bot.sdk import Context, Failure, Problem
from bot.skills.refunds import providers, smtp
from bot.skills.refunds.settings import RefundsSettings


def diagnose(context: Context) -> Iterator[Problem]:
    import httpx2  # slow to import

    settings = context.settings(RefundsSettings)
    try:
        if context.secret(settings.refunds.token_env):  # `check` tells of one that is missing
            yield from providers.connect(context).check()
    except Failure as failure:
        yield Problem(("refunds",), context.render(failure.reason, "en"))
    except (httpx2.HTTPError, ValueError, LookupError) as error:
        mend = f"{settings.refunds.address} gave no usable answer ({type(error).__name__}); check it, and the network"
        yield Problem(("refunds",), mend)
    if settings.mail:
        try:
            with smtp.connect(settings.mail, context.secret(settings.mail.password_env or "")):
                pass
        except smtp.NotSent as failure:
            yield Problem(("mail",), context.render(failure.reason, "en"))
