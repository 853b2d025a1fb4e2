"""Verifying a campaign, alone or against a mailed report."""

from fastapi import APIRouter, Response, UploadFile

from pbem.engine.errors import Refused
from pbem.host.queries.auditing import verify_campaign, verify_with_report
from pbem.web.desk import Calling

router = APIRouter(prefix="/campaigns/{name}")


@router.get("/verify")
def verify_form(call: Calling, name: str) -> Response:
    with call.look_at_log(name) as stored:
        return call.page("verify", hosting=stored.hosting, verdicts=[])


@router.post("/verify")
def verify(call: Calling, name: str, report: UploadFile | None = None) -> Response:
    with call.look_at_log(name) as stored:
        try:
            if report and report.filename:
                alone, against = verify_with_report(stored, report.file.read())
                verdicts = [("The log, against the report", against), ("The report by itself", alone)]
            else:
                verdicts = [("The log", verify_campaign(stored))]
        except Refused as refusal:
            call.problem, verdicts = str(refusal), []
        return call.page("verify", hosting=stored.hosting, verdicts=verdicts)
