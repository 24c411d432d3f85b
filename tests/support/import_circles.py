"""A contract for import-linter, which `make lint` runs: no modules import each other in a circle.

Its own `acyclic_siblings` contract misses a circle that passes through a package's `__init__.py`.
The graph includes the imports inside functions and under `TYPE_CHECKING`.
"""

from graphlib import CycleError, TopologicalSorter

from importlinter import Contract, ContractCheck, output


class NoCircles(Contract):
    def check(self, graph, verbose):
        importers = {name: graph.find_modules_that_directly_import(name) for name in graph.modules}
        try:
            TopologicalSorter(importers).prepare()
        except CycleError as error:
            _, circle = error.args
            return ContractCheck(kept=False, metadata={"circle": circle})
        return ContractCheck(kept=True)

    def render_broken_contract(self, check):
        output.print_error(" imports ".join(check.metadata["circle"]))
