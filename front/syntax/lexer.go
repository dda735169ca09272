package syntax

import (
	"strings"
	"unicode/utf8"

	"quince/front/source"
	"quince/runtime/unicode"
)

// The lexer holds one token and knows no grammar. Where the same characters can be two things it
// gives the shorter reading, and the parser asks it to read again: "/" as a regular expression, "}"
// as the rest of a template, and ">" as the start of ">>" or ">=" (in a type it never is).
type lexer struct {
	lexeme
	src          string
	file         *source.File
	htmlComments bool // Annex B.1.1
}

// A lexeme is the current token. Assigning an earlier one rewinds the lexer.
type lexeme struct {
	text       string // a name, a string's value, a template's cooked text, or a BigInt's digits
	number     float64
	start, end int
	prevEnd    int // where the token before ended
	tok        token
	op         Op
	newline    bool // a line ends between the token before and this one
	escaped    bool // a name has a \u escape, so it is not a keyword
	legacy     bool // a number or string is of an octal form that strict code forbids, or a template has a bad escape
}

func (l *lexer) pos() Pos { return Pos(l.start) }

func (l *lexer) fail(pos Pos, format string, args ...any) {
	panic(l.file.Errorf(pos, format, args...))
}

// byteAt returns 0 past the end.
func (l *lexer) byteAt(i int) byte {
	if i < len(l.src) {
		return l.src[i]
	}
	return 0
}

func (l *lexer) runeAt(i int) (rune, int) { return utf8.DecodeRuneInString(l.src[i:]) }

// begin reads the first token, after a byte-order mark and a #! line.
func (l *lexer) begin() {
	l.end = len(l.src) - len(strings.TrimPrefix(l.src, "\ufeff"))
	if strings.HasPrefix(l.src[l.end:], "#!") {
		l.end = l.lineEnd(l.end)
	}
	l.next()
}

func (l *lexer) next() {
	src, i := l.src, l.end
	l.prevEnd, l.newline = i, false
	for i < len(src) {
		c := src[i]
		if c == ' ' {
			i++
			continue
		}
		l.start = i
		if asciiWordPart[c] {
			if c <= '9' && c != '$' {
				l.scanNumber()
				return
			}
			end := i + 1
			for end < len(src) && asciiWordPart[src[end]] {
				end++
			}
			if end < len(src) && (src[end] == '\\' || src[end] >= utf8.RuneSelf) {
				l.scanName(i)
				return
			}
			word := src[i:end]
			l.tok, l.text, l.end, l.escaped = keyword(word), word, end, false
			return
		}
		if t := singleTokens[c]; t != tEOF {
			l.tok, l.end = t, i+1
			return
		}
		switch c {
		case '\n', '\r':
			l.newline = true
			i++
		case '\t', '\v', '\f':
			i++
		default:
			after := l.skipCommentOrWideSpace(i)
			if after == i {
				l.scanPunctuation(c)
				return
			}
			i = after
		}
	}
	l.tok, l.start, l.end = tEOF, i, i
}

// skipCommentOrWideSpace returns the end of the comment or non-ASCII space at i, or i if none is there.
func (l *lexer) skipCommentOrWideSpace(i int) int {
	rest := l.src[i:]
	switch c := rest[0]; {
	case c == '/' && l.byteAt(i+1) == '/':
		return l.lineEnd(i)
	case c == '/' && l.byteAt(i+1) == '*':
		length := strings.Index(rest[2:], "*/")
		if length < 0 {
			l.fail(Pos(i), "Unterminated comment")
		}
		l.newline = l.newline || lineLength(rest[2:2+length]) < length
		return i + length + 4
	case c == '<' && l.htmlComments && strings.HasPrefix(rest, "<!--"),
		c == '-' && l.htmlComments && (l.newline || l.prevEnd == 0) && strings.HasPrefix(rest, "-->"):
		return l.lineEnd(i)
	case c >= utf8.RuneSelf:
		if r, size := l.runeAt(i); unicode.IsSpace(r) {
			l.newline = l.newline || unicode.IsLineTerminator(r)
			return i + size
		}
	}
	return i
}

func (l *lexer) lineEnd(i int) int { return i + lineLength(l.src[i:]) }

// lineLength returns the number of bytes before the first line terminator.
func lineLength(text string) int {
	for i, r := range text {
		if unicode.IsLineTerminator(r) {
			return i
		}
	}
	return len(text)
}

func (l *lexer) scanPunctuation(c byte) {
	second, third := l.byteAt(l.start+1), l.byteAt(l.start+2)
	switch c {
	case '.':
		switch {
		case isDigit(second):
			l.scanNumber()
		case second == '.' && third == '.':
			l.emit(tEllipsis, 3)
		default:
			l.emit(tDot, 1)
		}
	case '=':
		switch second {
		case '>':
			l.emit(tArrow, 2)
		case '=':
			l.emitOneOf(third == '=', StrictEq, Eq)
		default:
			l.op = Plain
			l.emit(tAssign, 1)
		}
	case '!':
		if second == '=' {
			l.emitOneOf(third == '=', StrictNotEq, NotEq)
		} else {
			l.emit(tNot, 1)
		}
	case '?':
		switch {
		case second == '?':
			l.emitOperator(Coalesce)
		case second == '.' && !isDigit(third):
			l.emit(tQuestionDot, 2)
		default:
			l.emit(tQuestion, 1)
		}
	case '+':
		if second == '+' {
			l.emit(tIncrement, 2)
		} else {
			l.emitOperator(Add)
		}
	case '-':
		if second == '-' {
			l.emit(tDecrement, 2)
		} else {
			l.emitOperator(Sub)
		}
	case '<':
		if second == '=' {
			l.emitOperator(LessEq)
		} else {
			l.emitOneOf(second == '<', Shl, Less)
		}
	case '>':
		l.emitOperator(Greater)
	case '&':
		l.emitOneOf(second == '&', And, BitAnd)
	case '|':
		l.emitOneOf(second == '|', Or, BitOr)
	case '*':
		l.emitOneOf(second == '*', Pow, Mul)
	case '/':
		l.emitOperator(Div)
	case '%':
		l.emitOperator(Mod)
	case '^':
		l.emitOperator(BitXor)
	case '"', '\'':
		l.scanString(c)
	case '`':
		l.scanTemplate()
	case '#':
		l.scanName(l.start + 1)
		l.tok = tPrivate
	default:
		l.scanName(l.start)
	}
}

func (l *lexer) emit(t token, length int) { l.tok, l.end = t, l.start+length }

func (l *lexer) emitOneOf(isLong bool, long, short Op) {
	if isLong {
		short = long
	}
	l.emitOperator(short)
}

// emitOperator makes op the token, or its assigning form if it has one and "=" follows.
func (l *lexer) emitOperator(op Op) {
	l.op = op
	l.emit(tBinary, len(opText[op]))
	if l.byteAt(l.end) == '=' && (op < Eq || op > InstanceOf) {
		l.tok = tOpAssign
		l.end++
	}
}

// rescanGreater extends a ">" to the longest operator that it starts.
func (l *lexer) rescanGreater() {
	switch l.byteAt(l.start + 1) {
	case '=':
		l.emitOperator(GreaterEq)
	case '>':
		l.emitOneOf(l.byteAt(l.start+2) == '>', UShr, Shr)
	}
}

// scanName reads a name that may hold escapes or non-ASCII characters. Its first character is at
// first, which is past the # of a private name.
func (l *lexer) scanName(first int) {
	var decoded []byte
	i := first
	for i < len(l.src) {
		r, size := l.runeAt(i)
		if r == '\\' {
			var after int
			if r, after = l.unicodeEscape(i + 1); r < 0 || !isNameCharacter(r, i == first) {
				l.fail(Pos(i), "Invalid Unicode escape sequence")
			}
			if size = after - i; decoded == nil {
				decoded = append([]byte{}, l.src[l.start:i]...)
			}
		} else if !isNameCharacter(r, i == first) {
			break
		}
		if decoded != nil {
			decoded = utf8.AppendRune(decoded, r)
		}
		i += size
	}
	if i == first {
		r, _ := l.runeAt(l.start)
		l.fail(l.pos(), "Invalid or unexpected character %q", r)
	}
	l.end, l.escaped = i, decoded != nil
	if l.escaped {
		l.tok, l.text = tIdent, string(decoded)
	} else {
		l.text = l.src[l.start:i]
		l.tok = keyword(l.text)
	}
}

// isNameCharacter is IdentifierStartChar or IdentifierPartChar (ECMA-262 12.7).
func isNameCharacter(r rune, first bool) bool {
	switch {
	case r < utf8.RuneSelf:
		return asciiWordPart[r] && !(first && isDigit(byte(r)))
	case first:
		return unicode.IsIDStart(r)
	}
	return unicode.IsIDContinue(r)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
