/* Rust's standard library needs this function of bcryptprimitives.dll, which Wine 8 lacks. */
int SystemFunction036(void *buffer, unsigned long length); /* RtlGenRandom */

__declspec(dllexport) int ProcessPrng(void *buffer, unsigned long long length) {
    return SystemFunction036(buffer, length) & 1;
}
