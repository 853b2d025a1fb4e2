"""Verifying a campaign, alone or against a mailed report."""

from fastapi import APIRouter, Response, UploadFile

from pbem.engine.errors import Refused
from pbem.host.queries.audit_file import read_saved_report
from pbem.host.queries.auditing import verify_with_reports
from pbem.reports.check_page import CHECK_PAGE, check_page
from pbem.web.desk import Calling
from pbem.web.pages import download

router = APIRouter(prefix="/campaigns/{name}")


@router.get("/verify")
def verify_form(call: Calling, name: str) -> Response:
    with call.look_at_log(name) as stored:
        return call.page("verify", hosting=stored.hosting, verdict=None)


@router.post("/verify")
def verify(call: Calling, name: str, report: UploadFile | None = None) -> Response:
    with call.look_at_log(name) as stored:
        try:
            saved = [read_saved_report(report.file.read())] if report and report.filename else []
            verdict = verify_with_reports(stored, saved)
        except Refused as refusal:
            call.problem, saved, verdict = str(refusal), [], None
        return call.page("verify", hosting=stored.hosting, verdict=verdict, with_report=bool(saved))


@router.get(f"/verify/{CHECK_PAGE}")
def download_check_page(call: Calling, name: str) -> Response:
    with call.look_at_log(name):
        return download(check_page(), "text/html", CHECK_PAGE)
