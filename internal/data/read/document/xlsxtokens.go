package document

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"runtime"
)

const xmlPieceBytes = 64 << 10

// xmlPiece is the tokens of some XML, and what ended them.
type xmlPiece struct {
	tokens []xml.Token
	err    error
}

// markupOf walks a part that is in memory. Most of the time goes on finding its tokens, so that is done ahead, in
// pieces, on all cores. In UTF-8 with no comment, CDATA or instruction, every < starts a token.
func markupOf(part []byte) *markup {
	head, rest, _ := bytes.Cut(part, []byte(">"))
	has := func(mark string) bool { return bytes.Contains(rest, []byte(mark)) } // quick if its first byte is rare
	head = bytes.ToLower(head)
	if len(rest) < xmlPieceBytes || bytes.Contains(head, []byte("encoding")) &&
		!bytes.Contains(head, []byte("utf-8")) ||
		bytes.Contains(head, []byte("<!")) || has("!--") || has("![") || has("?>") {
		return newMarkup(part)
	}
	var ahead []chan xmlPiece
	piece := xmlPiece{err: io.EOF}
	return &markup{next: func() (xml.Token, error) {
		for len(piece.tokens) == 0 {
			for len(part) > 0 && len(ahead) < 2*runtime.GOMAXPROCS(0) {
				size := min(len(part), xmlPieceBytes)
				rest, _, _ := bytes.Cut(part[size:], []byte("<"))
				text, done := part[:size+len(rest)], make(chan xmlPiece, 1)
				go func() { done <- tokensOf(text) }()
				part, ahead = part[len(text):], append(ahead, done)
			}
			if len(ahead) == 0 || !errors.Is(piece.err, io.EOF) {
				return nil, piece.err
			}
			piece, ahead = <-ahead[0], ahead[1:]
		}
		token := piece.tokens[0]
		piece.tokens = piece.tokens[1:]
		return token, nil
	}}
}

func tokensOf(text []byte) xmlPiece {
	tokens := make([]xml.Token, 0, len(text)/8)
	for decoder := newDecoder(text); ; {
		token, err := decoder.RawToken()
		if err != nil {
			return xmlPiece{tokens, err}
		}
		if data, ok := token.(xml.CharData); ok {
			token = data.Copy()
		}
		tokens = append(tokens, token)
	}
}
