package arraybuffer

import (
	"quince/gc"
	"quince/runtime/core"
	"quince/runtime/layout"
)

func (b *Buffer) room() int { return 8 * int(b.Contents.Count) }

// AddView must follow the making of a typed array or DataView on a buffer that may be resizable.
//
//quince:inline
func (b *Buffer) AddView(view Value) {
	if b.MaxLength > b.room() {
		b.remember(view)
	}
}

func (b *Buffer) remember(view Value) {
	if b.views == nil || b.viewCount == b.views.Count {
		b.renewViews()
	}
	core.Items(b.views)[b.viewCount] = view
	b.viewCount++
}

// renewViews makes a list with the views that live and as much room again.
func (b *Buffer) renewViews() {
	old, room := b.views, uint32(4)
	if old != nil {
		room += 2 * (old.Count - old.Aux)
	}
	b.views, b.viewCount = gc.NewCounted(uint32(layout.KindWeakValues), room, 8*uintptr(room)), 0
	if old == nil {
		return
	}
	for _, view := range core.Items(old) {
		if view != layout.Hole {
			b.remember(view)
		}
	}
}

// resize sets the length. The bytes of the contents past it are always zero.
func (b *Buffer) resize(length int) {
	bytes := Bytes(b.Contents)
	if length < len(bytes) {
		clear(bytes[length:])
	}
	if length > b.room() {
		b.Contents = NewContents(max(length, min(2*b.room(), b.MaxLength, maxBytes)))
		copy(Bytes(b.Contents), bytes)
		for i := range b.viewCount {
			if view := core.Items(b.views)[i]; view != layout.Hole {
				core.TypedOf(view).Contents = b.Contents
			}
		}
	}
	b.Contents.Aux, core.ViewMask = uint32(length), 0
}
