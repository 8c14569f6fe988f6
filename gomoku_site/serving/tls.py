"""Certificates for `gomoku serve --tls`. Browsers allow the microphone only over HTTPS."""

import ipaddress
import ssl
import tempfile
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

# Apple's devices refuse a certificate that lasts over 825 days.
_LIFETIME = timedelta(days=800)
_RENEW_WITHIN = timedelta(days=30)


@dataclass(frozen=True)
class Certificate:
    chain_file: Path
    key_file: Path

    def check(self) -> None:
        """Raises OSError unless both are PEM files that belong together."""
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(self.chain_file, self.key_file, "")

    @property
    def chain(self) -> list[x509.Certificate]:
        return x509.load_pem_x509_certificates(self.chain_file.read_bytes())

    @property
    def hosts(self) -> list[str]:
        values = (extension.value for extension in self.chain[0].extensions)
        names = [name for v in values if isinstance(v, x509.SubjectAlternativeName) for name in v]
        return [str(n.value) for n in names if isinstance(n, x509.DNSName | x509.IPAddress)]

    @property
    def fingerprint(self) -> str:
        return self.chain[0].fingerprint(hashes.SHA256()).hex(":").upper()


def self_signed(folder: Path, hosts: list[str]) -> Certificate:
    """Kept for as long as it serves, because each new one must be accepted again on every phone."""
    kept = Certificate(folder / "self-signed.pem", folder / "self-signed.pem")
    try:
        kept.check()
    except OSError:
        pass
    else:
        lasts = kept.chain[0].not_valid_after_utc - datetime.now(UTC) > _RENEW_WITHIN
        if lasts and set(hosts) <= set(kept.hosts):
            return kept
        # A laptop that goes between two networks ends up with one certificate for both.
        hosts = [*hosts, *kept.hosts]
    with tempfile.NamedTemporaryFile(dir=folder, delete=False) as draft:
        draft.write(_make(sorted(set(hosts))))
    Path(draft.name).replace(kept.chain_file)
    return kept


def _make(hosts: list[str]) -> bytes:
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Gomoku")])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + _LIFETIME)
        .add_extension(x509.SubjectAlternativeName(map(_alternative_name, hosts)), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    unlocked = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return certificate.public_bytes(pem) + unlocked


def _alternative_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host)
