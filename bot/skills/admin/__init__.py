"""The admin skill: commands with which admins control what Steward may do alone, and review what it did."""

from bot.sdk import Command, Context, Skill, t
from bot.skills.admin import audit, batch_undo, digest, levels, promotion, stats, switch


def _due(context: Context) -> None:
    batch_undo.continue_batches(context)
    digest.send_if_due(context)


skill = Skill(
    batch_undo.SKILL,
    tools=[promotion.PromoteScenario(), batch_undo.UndoBatch()],
    scenarios=[promotion.PROMOTION, batch_undo.BATCH_UNDO],
    commands=[
        Command(name, run, help, usage, admins_only=True)
        for name, usage, run, help in (
            ("level", "[SCENARIO L3]", levels.level_command, t("See the levels, or change one.")),
            ("whatif", "SCENARIO L3", levels.whatif_command, t("See what a level would have done to past requests.")),
            ("ceiling", "[L3]", levels.ceiling_command, t("See or change the level that no scenario passes.")),
            ("stop", "", switch.stop, t("Make Steward ask before every change, at once.")),
            ("resume", "[SCENARIO]", switch.resume, t("Lift the stop switch, or close a scenario's breaker.")),
            ("undo", "SCENARIO 1h", batch_undo.undo_command, t("Undo a scenario's recent work, after a preview.")),
            ("audit", "ID", audit.audit_command, t("Read one run's story.")),
            ("stats", "[7d]", stats.stats_command, t("See how each scenario has done.")),
        )
    ],
    home=levels.home,
    due=_due,
)
