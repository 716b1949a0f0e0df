"""Further requests, which show whether a port draws at random and uses its seed."""

from conformance.operations.search import RANDOM_SEARCH, SAMPLER
from conformance.operations.search.legality.seeding import SAMPLER_SEEDING, SEARCH_SEEDING

FOLLOW_UPS = {SAMPLER: SAMPLER_SEEDING, RANDOM_SEARCH: SEARCH_SEEDING}
