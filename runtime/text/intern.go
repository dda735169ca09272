package text

import (
	"quince/gc"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// interned is the open-addressed, weak table of the strings interned at run time. An item is 0 if it
// was never used, and Hole if its string has died. The linker makes the table of static strings.
var (
	interned     *layout.Counted
	internedUsed int
)

// IsInterned reports whether any value is a string in the form that Intern returns.
//
//quince:inline
func IsInterned(v Value) bool {
	return isShort(v) || v.Tag() == layout.TagString && cellOf(v).Type&layout.Interned != 0
}

// Intern returns the one form of s whose bits equal those of every other interned string with its text.
func Intern(s Value) Value {
	if IsInterned(s) {
		return s
	}
	v := ViewOf(s)
	whole := v.cell.Type&layout.Extensible == 0 && v.Length == int(v.cell.Count)
	if whole && v.cell.Type&layout.Interned != 0 {
		return box(v.cell)
	}
	hash := Hash(s)
	found := findInterned(v, hash)
	if found == nil {
		found = v.cell
		if !whole {
			found = cellOf(v.Copy())
		}
		addInterned(found, hash)
	}
	if cellOf(s).Kind() == layout.KindSlice {
		becomeSlice(cellOf(s), found, 0)
	}
	return box(found)
}

// Intern returns the interned string with the characters of v, and copies them only if it is new.
func (v View) Intern() Value {
	if v.Length <= layout.MaxShort {
		if s, ok := v.asShort(); ok {
			return s
		}
	}
	hash := v.hash()
	found := findInterned(v, hash)
	if found == nil {
		found = cellOf(v.Copy())
		addInterned(found, hash)
	}
	return box(found)
}

//quince:inline
func (v View) matches(cell *layout.Counted, hash uint32) bool {
	return cell.Aux == hash && v.Equal(View{cell, 0, int(cell.Count)})
}

func findInterned(v View, hash uint32) *layout.Counted {
	if interned != nil {
		items := tableItems(interned)
		mask := len(items) - 1
		for i := int(hash) & mask; items[i] != 0; i = (i + 1) & mask {
			if s := items[i]; s != layout.Hole && v.matches(cellOf(s), hash) {
				return cellOf(s)
			}
		}
	}
	tables := intrinsic.Pointer[layout.Tables](intrinsic.Linked("link.tables"))
	for i := uintptr(hash); ; i++ {
		offset := *intrinsic.Pointer[int32](tables.Strings + 4*(i&tables.StringMask))
		if offset == 0 {
			return nil
		}
		if cell := intrinsic.Pointer[layout.Counted](tables.Strings + uintptr(offset)); v.matches(cell, hash) {
			return cell
		}
	}
}

func tableItems(table *layout.Counted) []Value {
	return intrinsic.Items[Value](table, layout.ItemsOffset, int(table.Count))
}

func addInterned(cell *layout.Counted, hash uint32) {
	if interned == nil || 2*internedUsed >= int(interned.Count) {
		rebuildInterned()
	}
	cell.Type |= layout.Interned
	cell.Aux = hash
	insertInterned(box(cell))
}

func insertInterned(s Value) {
	items := tableItems(interned)
	i := int(cellOf(s).Aux) & (len(items) - 1)
	for items[i] != 0 {
		i = (i + 1) & (len(items) - 1)
	}
	items[i] = s
	internedUsed++
}

//quince:cold
func rebuildInterned() {
	old, size := interned, 64
	for old != nil && size < 4*(internedUsed-int(old.Aux)) {
		size *= 2
	}
	interned = gc.NewCounted(uint32(layout.KindWeakValues), uint32(size), 8*uintptr(size))
	internedUsed = 0
	if old == nil {
		return
	}
	for _, s := range tableItems(old) {
		if s.IsCell() {
			insertInterned(s)
		}
	}
}

// ArrayIndex returns the integer below 2^32-1 of which s is the decimal form, if there is one.
func ArrayIndex(s Value) (index uint32, ok bool) {
	n := Length(s)
	if n == 0 || n > 10 || At(s, 0)-'1' > 8 && s != short('0', 1) {
		return 0, false
	}
	value := uint64(0)
	for i := range n {
		digit := uint64(At(s, i)) - '0'
		if digit > 9 {
			return 0, false
		}
		value = value*10 + digit
	}
	return uint32(value), value < 1<<32-1
}

// IsName is a quick test that any value is an interned string that is no array index. It also says no
// to other strings that start with a digit.
//
//quince:inline
func IsName(v Value) bool {
	if isShort(v) {
		return uint8(v)-'0' > 9
	}
	return v.Tag() == layout.TagString && cellOf(v).Type&layout.Interned != 0 &&
		*intrinsic.At[byte](cellOf(v), layout.ItemsOffset)-'0' > 9
}
