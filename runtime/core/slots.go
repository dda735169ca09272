package core

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// A key that some site reads from objects of several shapes, or from overflow slots, gets a table that
// all such sites share. It is indexed by the low bits of a shape's id, and says where that shape's own
// property is. No change to a prototype can make that untrue.

type slot struct {
	Type   uint32
	offset int32 // negated, if it is in Overflow
}

const (
	slotsPerKey = 256
	maxKeys     = 1 << 12
)

var (
	// Table 0 stays empty, for the sites that have none.
	slotTables [maxKeys][slotsPerKey]slot
	tableCount uint32

	//quince:noroots
	tableKeys [2 * maxKeys]struct {
		key   Key // a site's key is static, and so never moves
		table uint32
	}
)

//quince:inline always
func slotFor(cache *layout.Cache, cellType uint32) *slot {
	return &slotTables[cache.Table][cellType>>layout.ShapeShift%slotsPerKey]
}

// noteSlot puts an entry for an own property in the table of a site's key.
func noteSlot(cache *layout.Cache, key Key, e entry) {
	for i := KeyHash(key); cache.Table == 0; i++ {
		named := &tableKeys[i%(2*maxKeys)]
		if named.key == 0 {
			if tableCount == maxKeys-1 {
				return
			}
			tableCount++
			intrinsic.Init(&named.key, key)
			named.table = tableCount
		}
		if named.key == key {
			cache.Table = named.table
		}
	}
	s := slotFor(cache, e.Type)
	if s.Type, s.offset = e.Type, int32(e.operand()); e.handler() == doOverflow {
		s.offset = -s.offset
	}
}

func clearSlots() {
	for table := uint32(1); table <= tableCount; table++ {
		clear(slotTables[table][:])
	}
}
