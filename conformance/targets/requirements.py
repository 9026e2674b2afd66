"""Reads `--with`, and works its requirements into an adapter's recipe."""

from collections.abc import Sequence
from dataclasses import replace

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version

from conformance.errors import SetupError
from conformance.interface.framework import Framework, Recipe


def read_requirements(texts: Sequence[str], framework: Framework) -> tuple[str, ...]:
    """In one spelling and order, so that the same wish gives the same environment."""
    return tuple(sorted({_read(text, framework) for text in texts}))


def amended(recipe: Recipe, requirements: Sequence[str]) -> Recipe:
    """Each requirement takes the place of what the recipe says about that package."""
    names = set(map(_name, requirements))
    kept = (requirement for requirement in recipe.requirements if _name(requirement) not in names)
    optional = (requirement for requirement in recipe.optional if _name(requirement) not in names)
    return replace(recipe, requirements=(*kept, *requirements), optional=tuple(optional))


def with_needs_of(beneath: Framework, recipe: Recipe) -> Recipe:
    """A release of the framework beneath a stack brings what its own adapter says that it needs."""
    of_beneath = (
        Requirement(requirement)
        for requirement in recipe.requirements
        if _name(requirement) in beneath.distributions
    )
    allowed = SpecifierSet(",".join(str(requirement.specifier) for requirement in of_beneath))
    # Its exact release is not known yet. The default, a named or an earlier one stands in for it.
    default = Version(beneath.default_version)
    named = (
        Version(bound.version.removesuffix(".*")) for bound in allowed if bound.operator != "==="
    )
    earlier = (Version(f"{default.major}.{minor}") for minor in reversed(range(default.minor)))
    release = next(iter(allowed.filter([default, *named, *earlier])), default).release
    needs = beneath.recipe(release).requirements
    return amended(replace(recipe, requirements=needs), recipe.requirements)


def _read(text: str, framework: Framework) -> str:
    try:
        requirement = Requirement(text)
    except InvalidRequirement:
        raise SetupError(
            f"--with takes one requirement, such as numpy==1.26.4; not {text[:40]!r}"
        ) from None
    requirement.name = canonicalize_name(requirement.name)
    if requirement.url:  # results would record it, with any password in it
        raise SetupError(f"--with takes {requirement.name} from the package index, not from a URL")
    if requirement.name in map(canonicalize_name, framework.distributions):
        raise SetupError(f"--with cannot choose {requirement.name} itself; --framework does")
    return str(requirement)


def _name(text: str) -> str:
    return canonicalize_name(Requirement(text).name)
