//go:build !js

package fontfile

import (
	"bytes"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
)

// checkLength holds a WOFF or a WOFF2 to the length in its header.
func checkLength(data []byte) error {
	if length := u32(data, 8); length > int64(len(data)) {
		return errCut
	} else if length < int64(len(data)) {
		return errors.New("it is longer than its header says")
	}
	return nil
}

func inflate(packed []byte, limit int64) ([]byte, error) {
	stream, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(stream, limit))
}

// unpack reads a stream that must hold just so many bytes.
func unpack(method func([]byte, int64) ([]byte, error), packed []byte, length int64) ([]byte, error) {
	data, err := method(packed, length+1)
	if err == nil && int64(len(data)) != length {
		err = errors.New("the length is wrong")
	}
	return data, err
}

func readWOFF(data []byte) (all tables, err error) {
	const header, entry = 44, 20
	if err := checkLength(data); err != nil {
		return nil, err
	}
	directory, err := part(data, header, int64(u16(data, 12))*entry)
	for total := int64(0); len(directory) > 0; directory = directory[entry:] {
		t, length := table{tag: string(directory[:4]), checksum: uint32(u32(directory, 16))}, u32(directory, 12)
		if total += length; total > maxBytes {
			return nil, errTooLarge
		} else if t.data, err = part(data, u32(directory, 4), u32(directory, 8)); err != nil {
			return nil, err
		}
		if int64(len(t.data)) != length {
			if t.data, err = unpack(inflate, t.data, length); err != nil {
				return nil, fmt.Errorf("its %q table cannot be unpacked: %w", t.tag, err)
			}
		}
		all = append(all, t)
	}
	return all, err
}

// knownTags are the tables that a WOFF2 names by number.
const knownTags = "cmapheadhheahmtxmaxpnameOS/2postcvt fpgmglyflocaprepCFF VORGEBDTEBLCgasphdmxkernLTSHPCLTVDMXvheavmtxBASEGDEFGPOSGSUBEBSCJSTFMATH" +
	"CBDTCBLCCOLRCPALSVG sbixacntavarbdatblocbslncvarfdscfeatfmtxfvargvarhstyjustlcarmortmorxopbdproptrakZapfSilfGlatGlocFeatSill"

func readWOFF2(data []byte, brotli Brotli) (all tables, err error) {
	const header, ownTag = 48, 63
	if err := checkLength(data); err != nil {
		return nil, err
	}
	rest := bytes.NewBuffer(data[header:])
	var lengths []int64
	var total int64
	for range u16(data, 12) {
		flags, _ := rest.ReadByte() // The end of the file is noticed below.
		var t table
		if known := int(flags & ownTag); known == ownTag {
			t.tag = string(rest.Next(4))
		} else {
			t.tag = knownTags[4*known:][:4]
		}
		if t.transformed = flags>>6 != 0; t.tag == "glyf" || t.tag == "loca" {
			t.transformed = flags>>6 != 3
		}
		length := readBase128(rest)
		if t.transformed {
			length = readBase128(rest)
		}
		if total += length; total > maxBytes {
			return nil, errTooLarge
		}
		all, lengths = append(all, t), append(lengths, length)
	}
	packed, err := part(rest.Bytes(), 0, u32(data, 20))
	if err != nil || brotli == nil {
		return nil, err
	}
	whole, err := unpack(brotli, packed, total)
	if err != nil {
		return nil, fmt.Errorf("its tables cannot be unpacked: %w", err)
	}
	for i, length := range lengths {
		all[i].data, whole = whole[:length], whole[length:]
	}
	return all, nil
}

func readBase128(from *bytes.Buffer) (n int64) {
	for range 5 {
		b, _ := from.ReadByte()
		if n = n<<7 | int64(b&0x7f); b < 0x80 {
			break
		}
	}
	return n
}
