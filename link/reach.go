package link

// Reachability. A kept symbol keeps the targets of its relocations. Two kinds of edge have a second
// condition, and are tried again each time the work list runs dry:
//
//   - A built-in keeps some of its properties; see shaking.go.
//   - A function marked //quince:when keeps nothing until its condition is kept.

import (
	"fmt"
	"slices"
	"strings"

	"quince/obj"
)

// maxErrors bounds how many undefined symbols one link reports.
const maxErrors = 20

const lookupPrefix = obj.BuiltinPrefix + obj.LookupPrefix

// weakPrefix, followed by a name, is that symbol's address if something else keeps it, and otherwise 0.
const weakPrefix = "weak:"

type linker struct {
	*table
	machine *machine
	options Options

	kept, mentioned []bool // by id
	order           []id   // the kept symbols, as they go in the file
	work            []id
	waiting         []id // kept functions whose condition is not
	weak            []id

	reflects obj.Reflection
	escaped  map[id]bool // the built-ins that code may hand out

	holders      []id
	keptProperty []bool // by index in the archive
	shapes       []id   // by shape id, from 1
	strings      []id
	errs         []error
}

func newLinker(t *table, m *machine, o Options) *linker {
	l := &linker{table: t, machine: m, options: o, escaped: map[id]bool{}, keptProperty: make([]bool, len(t.archive.properties)),
		kept: make([]bool, len(t.symbols)), mentioned: make([]bool, len(t.symbols))}
	if o.KeepAll {
		l.reflects = obj.Everything
	}
	l.kept[t.find("option:stress")] = o.Stress > 0
	l.kept[t.find("option:stats")] = o.Stats
	l.kept[t.find("option:counts")] = o.CountsFile != ""
	l.kept[t.find("option:root")] = o.Rooted
	l.kept[0] = true
	return l
}

// keep notes that the symbol by refers to i.
func (l *linker) keep(i, by id) {
	if l.at(i).object != 0 {
		l.escaped[i] = true
	}
	l.hold(i, by)
}

// hold is keep for where a built-in is not handed out.
func (l *linker) hold(i, by id) {
	for int(i) >= len(l.kept) {
		l.kept = append(l.kept, false)
	}
	if !l.kept[i] {
		l.kept[i], l.at(i).keptBy = true, by
		l.work = append(l.work, i)
	}
}

func (l *linker) isKept(name string) (id, bool) {
	i := l.find(name)
	return i, i != 0 && int(i) < len(l.kept) && l.kept[i]
}

func (l *linker) reach(entry id) {
	for l.keep(entry, entry); len(l.work) > 0; {
		l.drain()
		for escaped := -1; escaped != len(l.escaped); { // a holder may escape through its own property, as globalThis does
			escaped = len(l.escaped)
			l.keepProperties()
		}
		l.waiting = slices.DeleteFunc(l.waiting, func(i id) bool {
			met := l.kept[l.at(i).when]
			if met {
				l.work = append(l.work, i)
			}
			return met
		})
	}
	for _, i := range l.waiting {
		s := l.at(i)
		*s = symbol{name: s.name}
		s.fill(obj.Text, l.machine.align, l.machine.returns)
		l.order = append(l.order, i)
	}
}

// absent is the symbol at address 0.
var absent symbol

func (l *linker) resolveWeak() {
	for _, i := range l.weak {
		s := l.at(i)
		s.sameAs = &absent
		if target, kept := l.isKept(s.name[len(weakPrefix):]); kept {
			s.sameAs = l.at(target)
		}
	}
}

func (l *linker) drain() {
	for len(l.work) > 0 {
		i := l.work[len(l.work)-1]
		l.work = l.work[:len(l.work)-1]
		s := l.at(i)
		if !l.kept[s.when] {
			l.waiting = append(l.waiting, i)
			continue
		}
		if !s.defined && !l.make(i, s) {
			l.undefined(s)
			continue
		}
		l.order = append(l.order, i)
		l.reflects |= s.reflects
		for _, name := range s.mentions {
			l.mentioned[name] = true
		}
		l.keepTargets(i)
	}
}

// keepTargets keeps what a symbol refers to, so that the first comes next in the file.
func (l *linker) keepTargets(i id) {
	relocs := l.at(i).relocs
	for k := len(relocs) - 1; k >= 0; k-- {
		l.keep(relocs[k].target, i)
	}
}

// make defines a symbol that is the linker's to make, or promises to, and reports whether it is one.
func (l *linker) make(i id, s *symbol) bool {
	switch name := s.name; {
	case s.object != 0:
		l.keepObject(i, s)
	case strings.HasPrefix(name, obj.StringPrefix):
		l.makeString(i, s)
	case strings.HasPrefix(name, textPrefix):
		makeText(s)
	case strings.HasPrefix(name, obj.ShapePrefix), name == arrayShape, name == functionShape:
		l.makeSharedShape(i, s)
	case strings.HasPrefix(name, weakPrefix):
		l.weak = append(l.weak, i)
	case name == signalReturn:
		s.fill(obj.Text, l.machine.align, l.machine.signalReturn)
	case l.options.OS == darwin && l.makeBridge(s):
	case strings.HasPrefix(name, lookupPrefix):
		holder := l.find(obj.BuiltinPrefix + name[len(lookupPrefix):])
		s.sameAs = l.at(holder)
		l.hold(holder, i)
		return holder != 0
	default:
		return slices.ContainsFunc(tables, func(t tableMaker) bool { return t.name == name })
	}
	return true
}

func (l *linker) undefined(s *symbol) {
	if len(l.errs) == maxErrors {
		return
	}
	var chain []string
	for by := l.at(s.keptBy); len(chain) < 4; by = l.at(by.keptBy) {
		if chain = append(chain, by.name); l.at(by.keptBy) == by {
			break
		}
	}
	l.errs = append(l.errs, fmt.Errorf("internal error: undefined symbol %s, referred to by %s", s.name, strings.Join(chain, " < ")))
}
