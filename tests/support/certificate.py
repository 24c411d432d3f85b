"""A certificate for 127.0.0.1 that signs itself."""

from tests.support.server import run


def make_certificate(folder):
    """Its file, and its key's."""
    certificate = folder / "certificate.pem"
    key = folder / "key.pem"
    options = "-x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    names = "-addext subjectAltName=IP:127.0.0.1"
    run("openssl", "req", *options.split(), *names.split(), "-out", certificate, "-keyout", key)
    return certificate, key
