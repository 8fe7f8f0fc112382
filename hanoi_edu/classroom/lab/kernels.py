"""Loads hanoi_edu.widgets in each new kernel, so that even a first RecursionError is short."""

from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpec, KernelSpecManager


class ReadyKernels(KernelSpecManager):
    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        if kernel_name == NATIVE_KERNEL_NAME:
            spec.argv = [*spec.argv, "--IPKernelApp.extra_extensions=hanoi_edu.widgets"]
        return spec
