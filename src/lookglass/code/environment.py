"""The environment and its copies. One key that is picked by name is that one variable."""

from lookglass.code.facts import UNKNOWN, Source
from lookglass.code.site import Site
from lookglass.code.values import ANY_VARIABLE, Value, tainted


def variable(site: Site, name: Value) -> Value:
    """The variable of this name. A name taken from the environment may be any."""
    if name.text != UNKNOWN:
        return site.get_variable(name.text)
    taints = tuple(taint for taint in name.taints if taint.source is Source.ENVIRONMENT)
    return Value(UNKNOWN, taints, ANY_VARIABLE if taints else "")


def pick(site: Site, table: Value, name: Value) -> Value:
    """One key of the environment or of a copy, into which other data may have been put."""
    found = (table.fields or {}).get(name.text) or variable(site, name)
    return tainted(found, tuple(t for t in table.taints if t.source is not Source.ENVIRONMENT))
