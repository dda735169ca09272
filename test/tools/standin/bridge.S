// The crossings between the Mach-O program and the stand-in's C.

	.text
	.global bridges, call_handler

// Bridge i is 8 bytes, and leads to export i.
bridges:
	.set number, 0
	.rept 256
	mov x16, #number
	b cross
	.set number, number + 1
	.endr

cross:
	mov x7, sp
	tst x7, #15
	b.ne misaligned
	stp x29, x30, [sp, #-32]!
	mov x29, sp
	adrp x17, __start_exports
	add x17, x17, :lo12:__start_exports
	add x16, x16, x16, lsl #1
	add x17, x17, x16, lsl #3
	ldp x16, x17, [x17, #8]
	str x17, [sp, #16]
	blr x16
	ldr x17, [sp, #16]
	cbz x17, 1f
	movk x0, #0x0BAD, lsl #32
	movk x0, #0x0BAD, lsl #48
1:	.irp r, 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18
	mov x\r, #0xAAAAAAAAAAAAAAAA
	.endr
	.irp r, 0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
	fmov d\r, x1
	.endr
	ldp x29, x30, [sp], #32
	ret

misaligned:
	and x7, x7, #~15
	mov sp, x7
	adr x0, misaligned_text
	bl refuse

	.macro preserved, move
	\move x19, x20, [sp, #16]
	\move x21, x22, [sp, #32]
	\move x23, x24, [sp, #48]
	\move x25, x26, [sp, #64]
	\move x27, x28, [sp, #80]
	.endm

// It does not restore d8 to d15, which its one caller leaves to the kernel.
call_handler:
	stp x29, x30, [sp, #-96]!
	preserved stp
	.irp r, 19,20,21,22,23,24,25,26,27,28
	mov x\r, #\r
	.endr
	.irp r, 8,9,10,11,12,13,14,15
	fmov d\r, x19
	.endr
	movk x0, #0x0BAD, lsl #32
	blr x1
	.irp r, 19,20,21,22,23,24,25,26,27,28
	cmp x\r, #\r
	b.ne clobbered
	.endr
	.irp r, 8,9,10,11,12,13,14,15
	fmov x0, d\r
	cmp x0, #19
	b.ne clobbered
	.endr
	preserved ldp
	ldp x29, x30, [sp], #96
	ret

clobbered:
	adr x0, clobbered_text
	bl refuse

misaligned_text:
	.asciz "the stack is misaligned at a call"
clobbered_text:
	.asciz "a signal handler changed a register that it must preserve"

	.section .note.GNU-stack, "", %progbits
