package bmfont

import (
	"encoding/binary"
	"strconv"
	"strings"
)

// field is a number in a block of the binary form. A size below 0 marks a signed one.
type field struct {
	name string
	size int
}

// block returns the tag and the fields of a kind of block's entries, named as in the text form.
func block(kind byte) (tag string, fields []field) {
	switch kind {
	case 1:
		return "info", []field{{"size", -2}, {"flags", 1}, {"charset", 1}}
	case 2:
		return "common", []field{{"lineheight", 2}, {"base", 2}, {"scalew", 2}, {"scaleh", 2}, {"pages", 2}, {"flags", 1}}
	case 4:
		return "char", []field{
			{"id", -4}, {"x", 2}, {"y", 2}, {"width", 2}, {"height", 2}, {"xoffset", -2}, {"yoffset", -2}, {"xadvance", -2}, {"page", 1}, {"chnl", 1},
		}
	case 5:
		return "kerning", []field{{"first", -4}, {"second", -4}, {"amount", -2}}
	}
	return "", nil
}

const cutShort = "the file is cut short"

func (r *reader) parseBinary(data []byte) {
	const version, header, pagesKind = 3, 5, 3
	if len(data) < 4 || data[3] != version {
		r.fail(record{}, "only version 3 of the binary form can be read; export the font as text")
		return
	}
	for data = data[4:]; len(data) > 0 && r.err == nil; {
		if len(data) < header || int64(binary.LittleEndian.Uint32(data[1:])) > int64(len(data)-header) {
			r.fail(record{}, cutShort)
			return
		}
		end := header + int(binary.LittleEndian.Uint32(data[1:]))
		if data[0] == pagesKind {
			for id, file := range strings.Split(strings.TrimRight(string(data[header:end]), "\x00"), "\x00") {
				r.add(record{tag: "page", values: map[string]string{"id": strconv.Itoa(id), "file": file}})
			}
		} else {
			r.parseBlock(data[0], data[header:end])
		}
		data = data[end:]
	}
}

func (r *reader) parseBlock(kind byte, data []byte) {
	tag, fields := block(kind)
	for tag != "" && len(data) > 0 {
		rec := record{tag: tag, values: map[string]string{}}
		for _, f := range fields {
			size, wide := max(f.size, -f.size), [8]byte{}
			if len(data) < size {
				r.fail(record{}, cutShort)
				return
			}
			copy(wide[:], data[:size])
			n := int64(binary.LittleEndian.Uint64(wide[:]))
			if spare := 64 - 8*size; f.size < 0 {
				n = n << spare >> spare
			}
			rec.values[f.name], data = strconv.FormatInt(n, 10), data[size:]
		}
		r.add(rec)
		// Exporters disagree on the order of the flags' bits. A charset implies that it is not Unicode, and common has one flag.
		if flags, isHeader := rec.values["flags"]; isHeader {
			if rec.values["unicode"] = "0"; flags != "0" {
				rec.values["packed"] = "1"
			}
			return
		}
	}
}
