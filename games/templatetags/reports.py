from django import template

from accounts.forms import ReportForm

register = template.Library()


@register.simple_tag
def report_form() -> ReportForm:
    return ReportForm(auto_id="report-%s")
