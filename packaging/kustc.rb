# The Homebrew formula. `make release` fills in the words between @ signs.
class Kustc < Formula
  desc "Fast replacement for kustomize"
  homepage "@ADDRESS@"
  version "@VERSION@"

  on_macos do
    depends_on macos: :ventura

    on_arm do
      url "@ADDRESS@/releases/download/v@VERSION@/kustc-@VERSION@-darwin-arm64.tar.gz"
      sha256 "@darwin-arm64@"
    end
    on_intel do
      url "@ADDRESS@/releases/download/v@VERSION@/kustc-@VERSION@-darwin-amd64.tar.gz"
      sha256 "@darwin-amd64@"
    end
  end

  on_linux do
    on_arm do
      url "@ADDRESS@/releases/download/v@VERSION@/kustc-@VERSION@-linux-arm64.tar.gz"
      sha256 "@linux-arm64@"
    end
    on_intel do
      url "@ADDRESS@/releases/download/v@VERSION@/kustc-@VERSION@-linux-amd64.tar.gz"
      sha256 "@linux-amd64@"
    end
  end

  def install
    bin.install "bin/kustc"
    man1.install "share/man/man1/kustc.1"
    bash_completion.install "share/bash-completion/completions/kustc"
    zsh_completion.install "share/zsh/site-functions/_kustc"
    fish_completion.install "share/fish/vendor_completions.d/kustc.fish"
    doc.install "NOTICES"
  end

  test do
    (testpath/"kustomization.yaml").write <<~YAML
      configMapGenerator:
      - name: settings
    YAML
    assert_match "kind: ConfigMap", shell_output("#{bin}/kustc build")
  end
end
