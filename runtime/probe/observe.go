package probe

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// What a program calls to record a profile. Each site is the address of a layout.Observation.

// Branch records an outcome, or that a function was entered.
func Branch(taken bool, site uintptr) {
	o := intrinsic.Pointer[layout.Observation](site)
	if o.Count++; taken {
		o.Taken++
	}
}

// Observe records a value.
func Observe(v Value, site uintptr) {
	o := intrinsic.Pointer[layout.Observation](site)
	o.Count++
	o.Sorts |= sortOf(v)
	switch about := aboutOf(v); {
	case core.Is(v, layout.KindArray):
		o.Stores |= 1 << core.ArrayOf(v).Elements.Kind()
	case about == 0:
	case core.FunctionOf(v).About.Source == 0:
		o.Builtin = true
	default:
		note(o.Functions[:], about)
	}
}

// Access records where the receiver of an access has a property.
func Access(receiver Value, key layout.Key, site uintptr) {
	o, slot := intrinsic.Pointer[layout.Observation](site), int32(-1)
	if o.Taken++; receiver.IsObject() && core.KindOf(receiver) < layout.FirstExoticKind {
		s := core.ShapeOf(receiver)
		note(o.Types[:], s.Type)
		for i := range int(s.Count) {
			if name, details := core.Field(s, i); name == key && details&(layout.InOverflow|layout.IsAccessor) == 0 {
				slot = int32(details>>layout.OffsetShift)/8 - layout.ObjectWords + 1
			}
		}
	}
	if o.Slot != 0 && o.Slot != slot {
		slot = -1
	}
	o.Slot = slot
}

func note[T uintptr | uint32](seen []T, item T) {
	for i, known := range seen {
		if known == item || known == 0 {
			seen[i] = item
			return
		}
	}
}
