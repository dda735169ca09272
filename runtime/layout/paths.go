package layout

// RootMark stands, in a path or a file URL that the compiler wrote, for the folder that the executable is in.
const RootMark = '\x01'

// IsEscapedInURL reports whether a byte of a path is percent-encoded in its file URL, as by Node's pathToFileURL.
func IsEscapedInURL(c byte) bool {
	switch c {
	case '"', '#', '%', '<', '>', '?', '[', '\\', ']', '^', '`':
		return true
	}
	return c <= ' ' || c >= '{'
}
