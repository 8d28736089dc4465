// Package jsondoc reads JSON as people save it (comments, trailing commas, a byte-order mark, UTF-16) and
// remembers where each value stands.
//
// It is used in place of hujson, whose tree takes some 100 bytes and an allocation for each value and whose
// parser recurses with no limit: a file of 64 MiB of tiny values would need several GiB. Here a value takes 8
// bytes in one flat slice, and lines, columns and paths are worked out only for the values that are at fault.
package jsondoc

// Limits on one file.
const (
	MaxBytes = 64 << 20
	MaxDepth = 64
)

// TooLarge is the message for a file of more than MaxBytes.
const TooLarge = "the file is larger than the limit of 64 MiB"

// Doc is a parsed file. It never changes, so goroutines may share it.
type Doc struct {
	// Name is the file's path, for messages.
	Name  string
	text  string
	nodes []node
}

// node is a value or a key, in the order of the text. Its first byte tells its kind.
type node struct {
	start uint32
	// end is the index of the node after a list or an object, and the offset after anything else.
	end uint32
}

// escaped marks the end of a string that holds a backslash.
const escaped = 1 << 31

// Error is a fault that stops a file from being read at all.
type Error struct {
	Line, Column int
	Message      string
}

func (e *Error) Error() string { return e.Message }

// Root returns the file's one top-level value.
func (d *Doc) Root() Value { return Value{d, 0} }
