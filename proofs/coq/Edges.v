(* Bounds that are expressions, for claims that are tight at the end of a range.

   From x <= 0.1 no binary interval shows 10 x <= 1.  The edge 10 * 0.1 does,
   because the normal form can compare it with 1. *)
Set Warnings "-deprecated".
From Coq Require Import Arith ZArith Reals List Lra Lia Bool.
From Ineko Require Import Rules Language Power Syntax Signs Enclosure Normal.
Import ListNotations.
Open Scope R_scope.

Definition between x y z := x <= y <= z \/ z <= y <= x.

Lemma power_between_bases lo x hi e : 0 < e \/ 0 < lo -> lo <= x <= hi -> between (lo ^^ e) (x ^^ e) (hi ^^ e).
Proof.
  intros; destruct (Rlt_dec 0 e); [left; split; apply power_le | right; split; apply power_antitone]; lra.
Qed.

Lemma power_between_exponents x lo e hi : lo <= e <= hi -> between (x ^^ lo) (x ^^ e) (x ^^ hi).
Proof.
  intros; unfold power, Rpower; destruct Rlt_dec; [| left; lra].
  destruct (Rle_dec 0 (ln x)); [left | right]; split; apply exp_le; nra.
Qed.

Lemma times_between c lo x hi : lo <= x <= hi -> between (c * lo) (c * x) (c * hi).
Proof. intros; destruct (Rle_dec 0 c); [left | right]; nra. Qed.

Lemma raise_by_parity x n : x ** IZR (Zpos n) =
  match n with xO _ => Rabs x ^^ IZR (Zpos n) | _ => x ^^ IZR (Zpos n) - (- x) ^^ IZR (Zpos n) end.
Proof.
  destruct (Rle_dec 0 x).
  { rewrite raise_nonneg, Rabs_pos_eq, (power_nonpos (- x)) by lra; destruct n; lra. }
  rewrite raise_whole, Rabs_left, (power_nonpos x), power_whole by lra; simpl.
  replace x with (-1 * - x) at 1 by ring; rewrite Rpow_mult_distr.
  destruct n; rewrite ?Pos2Nat.inj_xI, ?Pos2Nat.inj_xO, ?pow_1_odd, ?pow_1_even, ?Pos2Nat.inj_1; ring.
Qed.

Section Edges.
Variables (v : point) (known : list bound) (sign : expr -> signs).
Hypotheses (facts : bounded v known) (honest : oracle v sign).
Notation val := (value v).

Definition around (E : expr * expr) x := val (fst E) <= x <= val (snd E).

Definition least a b :=
  let s := sign (a - b)%E in if shows AtMost s then a else if shows AtLeast s then b else Binary Min a b.
Definition greatest a b :=
  let s := sign (a - b)%E in if shows AtMost s then b else if shows AtLeast s then a else Binary Max a b.

Lemma extremes a b : val (least a b) = Rmin (val a) (val b) /\ val (greatest a b) = Rmax (val a) (val b).
Proof.
  unfold least, greatest; destruct (shows AtMost _) eqn:A; [| destruct (shows AtLeast _) eqn:B; [| easy]];
    answers honest; unfold Rmin, Rmax; destruct Rle_dec; lra.
Qed.

Definition hull A B := (least (fst A) (fst B), greatest (snd A) (snd B)).
Lemma hull_sound A B x y z : around A x -> around B z -> between x y z -> around (hull A B) y.
Proof.
  unfold around, hull, between; cbn [fst snd]; rewrite (proj1 (extremes _ _)), (proj2 (extremes _ _)).
  unfold Rmin, Rmax; do 2 destruct Rle_dec; lra.
Qed.

Definition itself (e : expr) := (e, e).
Lemma itself_sound e : around (itself e) (val e).
Proof. split; apply Rle_refl. Qed.

Definition corners o A B :=
  let side a := hull (itself (Binary o a (fst B))) (itself (Binary o a (snd B))) in hull (side (fst A)) (side (snd A)).

Lemma corners_sound o A B x y :
  (forall a, between (operate o a (val (fst B))) (operate o a y) (operate o a (val (snd B)))) ->
  between (operate o (val (fst A)) y) (operate o x y) (operate o (val (snd A)) y) ->
  around (corners o A B) (operate o x y).
Proof. intros H; apply hull_sound; (eapply hull_sound; [apply itself_sound .. | apply H]). Qed.

Definition negate A := (- snd A, - fst A)%E.
Definition absolute A := (greatest $0 (greatest (fst A) (- snd A)), greatest (snd A) (- fst A))%E.
Lemma absolute_sound A x : around A x -> around (absolute A) (Rabs x).
Proof.
  unfold around, absolute; cbn [fst snd]; rewrite !(proj2 (extremes _ _)); simpl.
  unfold Rmax, Rabs; repeat destruct Rle_dec; destruct Rcase_abs; lra.
Qed.

Lemma power_sound A B x y : 0 < y \/ 0 < val (fst A) -> around A x -> around B y -> around (corners Power A B) (x ^^ y).
Proof.
  intros; apply (corners_sound Power); [intros; now apply power_between_exponents | now apply power_between_bases].
Qed.

Definition binary o a b A B :=
  let by_power _ :=
    if shows Greater (sign b) ||| shows Greater (sign (fst A)) then corners Power A B else itself (Binary Power a b) in
  match o with
  | Add | Min | Max => (Binary o (fst A) (fst B), Binary o (snd A) (snd B))
  | Sub => (fst A - snd B, snd A - fst B)%E
  | Mul => corners Mul A B
  | Div => if shows Greater (sign (fst B)) ||| shows Less (sign (snd B)) then corners Div A B else itself (a / b)%E
  | Power => by_power tt
  | Pow => match integer b with
           | Some (Zpos (xO _)) => corners Power (absolute A) B
           | Some (Zpos _) => let P := corners Power A B in let N := corners Power (negate A) B in
                              (fst P - snd N, snd P - fst N)%E
           | _ => if shows AtLeast (sign (fst A)) then by_power tt else itself (Binary Pow a b)
           end
  end.

Lemma binary_sound o a b A B :
  around A (val a) -> around B (val b) -> around (binary o a b A B) (operate o (val a) (val b)).
Proof.
  intros HA HB; unfold binary; set (by_power := if _ ||| shows Greater (sign (fst A)) then _ else _).
  assert (P : around by_power (val a ^^ val b)).
  { unfold by_power; destruct (_ ||| _) eqn:S; [answers honest; apply power_sound; auto | apply (itself_sound (Binary Power a b))]. }
  clearbody by_power; destruct o; try exact P;
    try (unfold around in *; simpl; unfold Rmin, Rmax; repeat destruct Rle_dec; lra).
  - apply corners_sound; simpl; [intros | rewrite !(Rmult_comm _ (val b))]; now apply times_between.
  - destruct (_ ||| _) eqn:S; [| apply (itself_sound (a / b)%E)]; apply corners_sound; simpl; unfold Rdiv;
      [intros c | rewrite !(Rmult_comm _ (/ val b)); now apply times_between].
    enough (H : / val (snd B) <= / val b <= / val (fst B)) by (destruct (times_between c _ _ _ H); [right | left]; lra).
    destruct HB; answers honest; split; try (apply Rinv_le_contravar; lra);
      apply Ropp_le_cancel; rewrite <- !Rinv_opp; apply Rinv_le_contravar; lra.
  - destruct (integer b) as [[| n |] |] eqn:N; try (destruct shows eqn:S; [answers honest | apply (itself_sound (Binary Pow a b))];
      simpl; destruct HA; now rewrite raise_nonneg by lra).
    apply (integer_value v) in N; assert (Hb : 0 < val b) by (rewrite N; now apply IZR_lt).
    pose proof (power_sound A B _ _ (or_introl Hb) HA HB) as [].
    destruct (power_sound (negate A) B (- val a) _ (or_introl Hb)); [destruct HA; split; simpl; lra | easy |].
    cbn [operate]; rewrite N, raise_by_parity, <- N.
    destruct n; [| apply power_sound; auto using absolute_sound |]; split; cbn [fst snd value operate]; lra.
Qed.

Definition use_bound e E '((a, s, c) : bound) :=
  if expr_beq e a &&& negb (mentions unknown c) then
    (if shows AtLeast s &&& (mentions unknown (fst E) ||| shows AtLeast (sign (c - fst E)%E)) then c else fst E,
     if shows AtMost s &&& (mentions unknown (snd E) ||| shows AtMost (sign (c - snd E)%E)) then c else snd E)
  else E.

Fixpoint edges e :=
  if mentions unknown e then fold_left (use_bound e) known
    match e with
    | Apply Negate a => negate (edges a)
    | Apply Abs a => absolute (edges a)
    | Apply Exp a => let A := edges a in (Apply Exp (fst A), Apply Exp (snd A))
    | Apply Ln a =>
        let A := edges a in if shows Greater (sign (fst A)) then (Apply Ln (fst A), Apply Ln (snd A)) else itself e
    | Binary o a b => binary o a b (edges a) (edges b)
    | _ => itself e
    end
  else itself e.

Lemma use_bounds_sound e E : around E (val e) -> around (fold_left (use_bound e) known E) (val e).
Proof.
  revert E; induction known as [| [[a s] c] rest IH]; intros E H; [easy |].
  apply IH; [intros ? ? ? ?; apply facts; now right |]; specialize (facts a s c (or_introl eq_refl)).
  unfold use_bound; destruct (expr_beq e a) eqn:Q; [apply same_expr in Q as -> | easy]; destruct negb; [| easy].
  destruct H; split; cbn [fst snd]; destruct (shows _ s) eqn:S; try easy; destruct (_ ||| _); try easy;
    apply (shows_sound _ _ _ facts) in S; simpl in S; lra.
Qed.

Lemma edges_sound e : around (edges e) (val e).
Proof.
  induction e as [| | | | | | f a IH | o a IHa b IHb]; cbn [edges]; destruct (mentions _ _);
    try apply use_bounds_sound; try apply itself_sound; [| now apply binary_sound].
  destruct f; try apply itself_sound; try (now apply absolute_sound); destruct IH.
  - split; simpl; lra.
  - split; now apply exp_le.
  - destruct shows eqn:S; [answers honest | apply itself_sound]; split; apply ln_le; fold val; lra.
Qed.

Definition edge_sign e :=
  let E := edges e in let lo := sign (fst E) in let hi := sign (snd E) in
  meet (sign e) (Signs (below lo) (negb (shows Greater lo || shows Less hi)) (above hi)).

Lemma edge_sign_sound : oracle v edge_sign.
Proof.
  intros e; apply has_meet; [apply honest |]; destruct (edges_sound e).
  generalize (honest (fst (edges e))) (honest (snd (edges e))).
  generalize (sign (fst (edges e))) (sign (snd (edges e))); intros; by_signs.
Qed.
End Edges.
