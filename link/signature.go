package link

// An ad-hoc signature, without which Apple silicon runs nothing. It is a list of one blob, the code
// directory, which has a SHA-256 hash for each page of the file before it. Its numbers are big-endian,
// and its layout is that of XNU's <kern/cs_blobs.h>.

import (
	"crypto/sha256"
	"encoding/binary"
)

const (
	signedPageBits = 12
	signedPage     = 1 << signedPageBits

	blobListSize      = 20
	codeDirectorySize = 88
	// identifier names the program in its signature. It is fixed, so that the bytes do not depend on
	// what the file is called.
	identifier = "a.out\x00"
)

func signedPages(size int) int { return (size + signedPage - 1) / signedPage }

func signatureSize(size int) int {
	return blobListSize + codeDirectorySize + len(identifier) + sha256.Size*signedPages(size)
}

// sign appends the signature. It first fills the 16 bytes at uuidAt, in the first page, with a digest
// of the file. The executable segment is the first textSize bytes.
func sign(file []byte, uuidAt int, textSize uint64) []byte {
	size := len(file)
	hashes := make([]byte, sha256.Size*signedPages(size))
	hash := func(page int) {
		sum := sha256.Sum256(file[page*signedPage : min((page+1)*signedPage, size)])
		copy(hashes[page*sha256.Size:], sum[:])
	}
	for page := range signedPages(size) {
		hash(page)
	}
	uuid := sha256.Sum256(hashes)
	uuid[6], uuid[8] = uuid[6]&0x0F|0x30, uuid[8]&0x3F|0x80 // RFC 4122's version 3, as Apple's linker writes
	copy(file[uuidAt:], uuid[:16])
	hash(0)

	const (
		embeddedSignature, codeDirectory = 0xFADE0CC0, 0xFADE0C02
		withExecutableSegment            = 0x20400 // the directory's version
		adHoc, linkerSigned              = 0x2, 0x20000
		hashIsSHA256, mainBinary         = 2, 1
	)
	total := uint32(signatureSize(size))
	for _, field := range [...]uint32{
		embeddedSignature, total, 1, 0, blobListSize, // one blob, in slot 0
		codeDirectory, total - blobListSize, withExecutableSegment, adHoc | linkerSigned,
		codeDirectorySize + uint32(len(identifier)), codeDirectorySize, // where the hashes and the identifier are
		0, uint32(signedPages(size)), uint32(size), // no special slots
		sha256.Size<<24 | hashIsSHA256<<16 | signedPageBits,
		0, 0, 0, 0, 0, 0, // no scatter list, team or 64-bit limit
	} {
		file = binary.BigEndian.AppendUint32(file, field)
	}
	for _, field := range [...]uint64{0, textSize, mainBinary} {
		file = binary.BigEndian.AppendUint64(file, field)
	}
	return append(append(file, identifier...), hashes...)
}
