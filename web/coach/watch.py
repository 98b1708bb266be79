"""OLD FORM."""

from web.coach.reports import Reports

Assessor = Reports
