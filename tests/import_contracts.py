"""A contract for import-linter, whose own can forbid packages but cannot allow only some."""

import sys

from importlinter import Contract, ContractCheck, fields, output


class OnlyImports(Contract):
    """The `source_modules` import only each other, the standard library and what is `allowed`."""

    source_modules = fields.ListField(subfield=fields.StringField())
    allowed = fields.ListField(subfield=fields.StringField())

    def check(self, graph, verbose):
        permitted = [*self.source_modules, *self.allowed, *sys.stdlib_module_names]
        offences = [
            f"{module} imports {imported}"
            for module in sorted(graph.modules)
            if _is_within(module, self.source_modules)
            for imported in sorted(graph.find_modules_directly_imported_by(module))
            if not _is_within(imported, permitted)
        ]
        return ContractCheck(kept=not offences, metadata={"offences": offences})

    def render_broken_contract(self, check):
        for offence in check.metadata["offences"]:
            output.print_error(offence)


def _is_within(module, packages):
    return any(f"{module}.".startswith(f"{package}.") for package in packages)
