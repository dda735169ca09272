package modules

import (
	"path/filepath"
	"slices"
	"strings"
)

// EvaluationOrder returns m and all that it imports statically, in the order in which they start to
// run if none has run before and none awaits. It ends with m.
func (m *Module) EvaluationOrder() (order []*Module) {
	seen := map[*Module]bool{}
	var visit func(*Module)
	visit = func(next *Module) {
		if !seen[next] {
			seen[next] = true
			for _, requested := range next.Requested {
				visit(requested)
			}
			order = append(order, next)
		}
	}
	visit(m)
	return order
}

// firstProblem returns what stops m from running. A module that did not load comes before one that
// did not link, which may be only its consequence.
func (m *Module) firstProblem() (first *problem) {
	for _, needed := range m.EvaluationOrder() {
		if needed.problem != nil && needed.Imports == nil {
			return needed.problem
		}
		if first == nil {
			first = needed.problem
		}
	}
	return first
}

// assemble numbers the modules that can run, and turns the problems of the others into failures.
func assemble(entry *Module) (*Graph, error) {
	if p := entry.firstProblem(); p != nil {
		return nil, p.err
	}
	g := &Graph{Entry: entry}
	included := map[*Module]bool{}
	include := func(m *Module) {
		if !included[m] {
			included[m], m.ID, g.Modules = true, len(g.Modules), append(g.Modules, m)
		}
	}
	include(entry)
	for i := 0; i < len(g.Modules); i++ {
		m := g.Modules[i]
		for _, requested := range m.Requested {
			include(requested)
		}
		for _, list := range []Dependencies{m.Requires, m.ImportCalls} {
			for k := range list {
				if d := &list[k]; included[d.Module] || g.canLoad(m, d) {
					include(d.Module)
				}
			}
		}
	}
	g.findCycles()
	g.dropCycleChecks()
	return g, nil
}

// canLoad reports whether a dependency of m will load, and else leaves it with a Failure.
func (g *Graph) canLoad(m *Module, d *Dependency) bool {
	reason := ""
	if d.Module != nil {
		p := d.Module.firstProblem()
		if p == nil {
			return true
		}
		for _, needed := range d.Module.EvaluationOrder() {
			if filepath.IsAbs(needed.Path) {
				g.Unloaded = append(g.Unloaded, needed.Path)
			}
		}
		d.Module, d.Failure = nil, &p.failure
		reason, _, _ = strings.Cut(p.err.Error(), "\n")
	} else if d.Failure.Code == codeUnsupported {
		reason = d.Failure.Message
	}
	if reason != "" {
		g.Warnings = append(g.Warnings, m.File.Errorf(d.at, "Loading '%s' will throw: %s", d.Specifier, reason))
	}
	return false
}

// findCycles sets Cyclic and Async, with Tarjan's algorithm for strongly connected components.
func (g *Graph) findCycles() {
	var stack []*Module
	const done = -1
	position := make([]int, len(g.Modules)) // on the stack, from 1
	var visit func(*Module) int
	visit = func(m *Module) (lowest int) {
		stack = append(stack, m)
		lowest, position[m.ID], m.Async = len(stack), len(stack), m.HasAwait
		for _, next := range m.Requested {
			if at := position[next.ID]; at == 0 {
				lowest = min(lowest, visit(next))
			} else if at != done {
				lowest = min(lowest, at)
			}
			m.Async = m.Async || next.Async
		}
		if lowest == position[m.ID] {
			component := stack[lowest-1:]
			for _, member := range component {
				member.Async, member.Cyclic = m.Async, len(component) > 1 || slices.Contains(m.Requested, m)
				position[member.ID] = done
			}
			stack = stack[:lowest-1]
		}
		return lowest
	}
	for _, m := range g.Modules {
		if position[m.ID] == 0 {
			visit(m)
		}
	}
}

// dropCycleChecks finds the modules that no cycle of imports or requires leads to. They are those
// that a topological sort can reach.
func (g *Graph) dropCycleChecks() {
	importers := make([]int, len(g.Modules))
	for _, m := range g.Modules {
		for _, next := range m.synchronousNeeds() {
			importers[next.ID]++
		}
	}
	ready := slices.DeleteFunc(slices.Clone(g.Modules), func(m *Module) bool { return importers[m.ID] > 0 })
	for i := 0; i < len(ready); i++ {
		if ready[i].Info != nil {
			ready[i].Info.AssumeRunsFirst()
		}
		for _, next := range ready[i].synchronousNeeds() {
			if importers[next.ID]--; importers[next.ID] == 0 {
				ready = append(ready, next)
			}
		}
	}
}

func (m *Module) synchronousNeeds() []*Module {
	needs := slices.Clone(m.Requested)
	for _, d := range m.Requires {
		if d.Module != nil {
			needs = append(needs, d.Module)
		}
	}
	return needs
}
