package wasmbuild

import (
	"encoding/binary"
	"slices"
)

// rewriteCode returns a code section that does the same, in a form that a browser compiles better.
// imports is the number of imported functions, whose indices come before those of the section's.
func rewriteCode(section []byte, imports int) (rewritten []byte, ok bool) {
	r := moduleReader{data: section}
	var bodies [][]byte
	for count := r.number(); count > 0 && !r.failed; count-- {
		bodies = append(bodies, r.take(r.number()))
	}
	var code [][]byte
	noReturn := map[int]bool{}
	for i, body := range bodies {
		if _, code, ok = splitBody(body, code[:0]); !ok {
			return nil, false
		}
		if !slices.ContainsFunc(code, func(c []byte) bool { return c[0] == opReturn }) {
			_, noReturn[imports+i] = parseFunction(code, nil)
		}
	}
	rewritten = binary.AppendUvarint(make([]byte, 0, len(section)), uint64(len(bodies)))
	for _, body := range bodies {
		var head []byte
		head, code, _ = splitBody(body, code[:0])
		if f, ok := parseFunction(code, noReturn); ok {
			f.findLoops()
			body = (&stackifier{function: f, out: slices.Clone(head)}).write()
		}
		rewritten = appendSized(rewritten, body)
	}
	return rewritten, !r.failed && len(r.data) == 0
}

// splitBody appends a function's instructions to code. head is what comes before them: its locals and, in most,
// the copying of the stack pointer to one.
func splitBody(body []byte, code [][]byte) (head []byte, _ [][]byte, ok bool) {
	r := moduleReader{data: body}
	for groups := r.number(); groups > 0 && !r.failed; groups-- {
		r.number()
		r.byte()
	}
	head = body[:len(body)-len(r.data)]
	for len(r.data) > 0 && !r.failed {
		if code = append(code, r.instruction()); len(code) == 2 && matches(code, 0, opGlobalGet) && matches(code, 1, opLocalSet) {
			head, code = body[:len(body)-len(r.data)], code[:0]
		}
	}
	return head, code, !r.failed
}
