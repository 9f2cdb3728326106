; EXPECT: unknown
; REASON: may stand for
; WHY: For %n from 6 to 9 the quotient gains arcp.

define i32 @src(double %x, double %y, i32 %n) {
  %t = fdiv arcp double %x, %y
  %h = fdiv double %x, %y
  %big = icmp ugt i32 %n, 5
  %s = select i1 %big, double %h, double %t
  %k = fptosi double %s to i32
  ret i32 %k
}

define i32 @tgt(double %x, double %y, i32 %n) {
  %t = fdiv arcp double %x, %y
  %h = fdiv double %x, %y
  %big = icmp ugt i32 %n, 9
  %s = select i1 %big, double %h, double %t
  %k = fptosi double %s to i32
  ret i32 %k
}
