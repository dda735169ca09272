package link

import (
	"quince/library/builtins"
	"quince/obj"
	"quince/runtime/layout"
)

// A built-in keeps a property whose name is mentioned, whose symbol is kept, or that reflection may find.
// So `[].push(1)` keeps Array.prototype.push and not its neighbours.

// keepObject keeps what a built-in needs whatever its properties.
func (l *linker) keepObject(i id, s *symbol) {
	o := l.object(s)
	l.holders = append(l.holders, i)
	l.hold(o.proto, i)
	l.keep(o.code, i)
}

func (l *linker) keepProperties() {
	constructor, root := l.find(obj.StringPrefix+"constructor"), l.find(obj.BuiltinPrefix+"Object.prototype")
	for _, holder := range l.holders {
		o, escaped := l.object(l.at(holder)), l.escaped[holder] || l.options.KeepAll
		var reflects obj.Reflection
		if escaped {
			l.keep(o.proto, holder)
			if reflects = l.reflects; holder == root && reflects&obj.Inherited != 0 {
				reflects = obj.Everything
			}
		}
		for k := o.properties.start; k < o.properties.start+o.properties.length; k++ {
			p := &l.archive.properties[k]
			if l.keptProperty[k] || !escaped && p.key == constructor ||
				!(l.finds(reflects, p) || p.keep || l.mentioned[p.key] || p.isSymbol && l.kept[p.key]) {
				continue
			}
			l.keptProperty[k] = true
			if p.isSymbol {
				l.keep(p.key, holder)
			}
			if p.form != builtins.Text {
				l.keep(p.target, holder)
				l.keep(p.setter, holder)
			}
		}
	}
}

func (l *linker) finds(reflects obj.Reflection, p *property) bool {
	if p.named || reflects&obj.Everything != 0 || reflects&obj.Listed == 0 {
		return !p.named && reflects&obj.Everything != 0
	}
	isMethod := p.form == builtins.Holds && l.at(p.target).object != 0 && l.object(l.at(p.target)).code != 0
	return p.attributes&layout.Enumerable != 0 || !isMethod && !p.isSymbol
}
