/* String arguments are data, never formats, and may be chosen at run time. */

//! run strings  value int 1
//!    prints "plain\n"
//!    prints "[a%db] [   ab] [ab   ] [abc] [] [é\t\"\\]\n"
//!    prints "yes, no end"
kernel void
strings(int answer)
{
   printf("plain\n");
   printf("[%s] [%5s] [%-5s] [%.3s] [%s] [%s]\n", "a%db", "ab", "ab", "abcdef", "", "é\t\"\\");
   printf("%s, ", answer ? "yes" : "no");
   printf("no end");
}
