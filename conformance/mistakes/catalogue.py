"""Every family's mistakes. Where two reproduce the same answers, the earlier is named first."""

from conformance.operations import FAMILIES

CATALOGUE = [mistake for family in FAMILIES for mistake in family.mistakes]
