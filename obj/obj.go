// Package obj is what the back end makes and the linker takes: named pieces of code and data that
// refer to each other by name. It imports nothing of quince.
package obj

// Section says how a symbol is mapped.
type Section uint8

const (
	Text     Section = iota // code
	ReadOnly                // constant data
	Data                    // writable data
	Zero                    // writable, Size bytes of zeros that take no room in the file
)

// A Symbol is the unit that the linker keeps or drops.
type Symbol struct {
	Name    string
	Section Section
	Align   int32
	Size    int64 // of a Zero symbol; others have len(Bytes)
	Bytes   []byte
	Relocs  []Reloc

	// Mentions lists the strings that the symbol may use as property names. A built-in property
	// stays in the executable when its name is mentioned, or when a kept symbol Reflects on it.
	Mentions []string
	Reflects Reflection

	Roots []Root // of data outside any cell: the words that the collector visits
	Sites []Site // of code: its calls, in order

	Frames []Frame // of code: each change to its frame, in order
	// Counters is the data of code that counts its instructions, for the caller to add to the program.
	Counters *Symbol
	Source   *Source // of code that is compiled for a debugger
}

// RelocKind says how an address is written.
type RelocKind uint8

const (
	// Abs64 writes Target+Addend in 64 bits. A boxed pointer has its tag in the addend.
	Abs64 RelocKind = iota
	// Rel32 writes Target+Addend minus the address of the 32-bit field.
	Rel32
	// ARM64Branch fills the 26-bit field of a B or BL.
	ARM64Branch
	// ARM64Page fills an ADRP.
	ARM64Page
	// ARM64Low12 fills the 12-bit field of an ADD, or the scaled one of a load or store.
	ARM64Low12
	// Keep writes nothing; it only makes Target reachable.
	Keep
)

// A Reloc is a reference from one symbol to another.
type Reloc struct {
	Offset int32
	Kind   RelocKind
	Target string
	Addend int64
}

// A Root is a run of words that hold references. Offset is in bytes from the symbol's start, or
// from the frame pointer in a Site.
type Root struct {
	Offset int32
	Words  int32
	Boxed  bool // NaN-boxed values, not untagged pointers
}

// A Site describes a frame while it waits for one of its calls to return.
type Site struct {
	Return    int32 // offset of the instruction after the call
	Landing   int32 // offset at which an exception resumes the frame, or 0
	Roots     []Root
	Locations []Location // the JavaScript frames that it stands for, innermost first
}

// A Location is a line of a stack trace.
type Location struct {
	Function, File string
	Line, Column   int32 // from 1
}

// The linker makes the symbols whose names have these prefixes.
const (
	// StringPrefix, followed by WTF-8 text, names the one static, interned string with that text.
	StringPrefix = "string:"
	// BuiltinPrefix, followed by a path such as Array.prototype.push or Symbol.iterator, names a
	// built-in object or symbol. The global object's path is "global".
	BuiltinPrefix = "builtin:"
	// CountsPrefix starts the symbols that an instrumented program writes to a file as it ends. The linker only
	// gathers these, which are all of one section.
	CountsPrefix = "counts:"
	// ShapePrefix names the static layout.Shape of a plain object; see ShapeName.
	ShapePrefix = "shape:"
)

// Reflection is the built-in properties that code may find without naming them.
type Reflection uint8

// The sets of properties.
const (
	Inherited  Reflection = 1 << iota // those of Object.prototype
	Listed                            // all but the methods that are not enumerable
	Everything                        // a computed key on any object, or a list of all its keys
)

// LookupPrefix, followed by a built-in's path, is that object for code that only looks up names in it
// and never hands it out. Reflection cannot then reach it.
const LookupPrefix = "%names%"
