(* A normal form that settles ties: sums of rational multiples of products of powers.

   Every rule keeps the value that Coq's total functions give, so nothing here
   speaks of domains.  A rule that needs a sign asks an oracle for it. *)
Set Warnings "-deprecated".
From Coq Require Import Arith ZArith Reals QArith Qreals Qround Qabs Qminmax List Lra Lia Bool.
From Ineko Require Import Rules Language Power Syntax Signs Factors.
Import ListNotations.
Open Scope R_scope.

Definition monomial := list expr.
Definition polynomial := list (Q * monomial).

Definition product_of (m : monomial) := fold_right (Binary Mul) $1 m.
Definition sum_of (P : polynomial) := fold_right (fun t rest => constant (fst t) * product_of (snd t) + rest)%E $0 P.
Definition written P := match P with [(c, [])] => constant c | _ => sum_of P end.

Definition single e : polynomial := [(1%Q, [e])].
Definition one : polynomial := [(1%Q, [])].
Definition scale c (P : polynomial) := map (fun t => (Qred (c * fst t), snd t)) P.

Fixpoint same (m n : monomial) :=
  match m, n with [], [] => true | a :: m, b :: n => expr_beq a b &&& same m n | _, _ => false end.

Fixpoint add_term c m (P : polynomial) :=
  match P with
  | [] => [(c, m)]
  | (d, n) :: rest =>
      if same m n then (if Qeq_bool (c + d) 0 then rest else (Qred (c + d), m) :: rest)
      else if product_before m n then (c, m) :: P else (d, n) :: add_term c m rest
  end.
Definition plus (P S : polynomial) := fold_right (fun t => add_term (fst t) (snd t)) S P.

Definition is_power f := match f with Binary Power _ _ => true | _ => false end.

(* A positive fraction as a product of powers.  [factors] is checked, not proved. *)
Definition as_powers (c : Q) : monomial :=
  let l := factors c in
  if every (fun t => 0 <? fst t)%Z l &&& Qeq_bool (fold_right (fun t rest => (fst t # 1) ^ snd t * rest) 1 l)%Q c
  then map (fun t => Binary Power $(fst t) $(snd t)) l else [Binary Power (constant c) $1].

(* A base that is multiplied out when its exponent reaches 1. *)
Definition compound b := match b with Binary Add _ _ | Binary Pow _ $2 => true | _ => false end.
Definition constant_term (P : polynomial) :=
  match find (fun t => same (snd t) []) P with Some (c, _) => c | None => 0%Q end.

Definition exponent_in (m : monomial) b :=
  fold_right (fun f rest => match f with Binary Power c x => if expr_beq b c then x else rest | _ => rest end) $0 m.

Section Normal.
Variables (v : point) (sign : expr -> signs).
Hypothesis honest : oracle v sign.
Notation val := (value v).
Notation total P := (value v (sum_of P)).
Notation size m := (value v (product_of m)).

Lemma sum_cons c m P : total ((c, m) :: P) = Q2R c * size m + total P.
Proof. now rewrite <- (constant_value v). Qed.
Lemma sum_nil : total [] = 0. Proof. easy. Qed.
Lemma product_cons f m : size (f :: m) = val f * size m. Proof. easy. Qed.
Lemma product_nil : size [] = 1. Proof. easy. Qed.
Lemma binary_value o a b : val (Binary o a b) = operate o (val a) (val b). Proof. easy. Qed.
Lemma apply_value f a : val (Apply f a) = apply v f (val a). Proof. easy. Qed.
Lemma whole_value n : val $n = IZR n. Proof. easy. Qed.
Hint Rewrite sum_cons sum_nil product_cons product_nil binary_value apply_value whole_value constant_value
  Q2R_red Q2R_mult Q2R_plus Q2R_opp Q2R_inverse Q2R_whole : normal.
Ltac values := unfold single, one; autorewrite with normal; cbn [operate apply fst snd];
  repeat match goal with |- context [total (@nil ?T)] => change (total (@nil T)) with 0 end.

Lemma written_value P : val (written P) = total P.
Proof. destruct P as [| [c []] []]; try easy; unfold written; values; ring. Qed.
Lemma single_value e : total (single e) = val e.
Proof. values; ring. Qed.
Lemma scale_value c P : total (scale c P) = Q2R c * total P.
Proof. unfold scale; induction P as [| [d m] P IH]; cbn [map fst snd]; values; rewrite ?IH; ring. Qed.
Lemma product_app m n : size (m ++ n) = size m * size n.
Proof. induction m as [| f m IH]; cbn [app]; values; rewrite ?IH; ring. Qed.

Lemma same_sound m n : same m n = true -> m = n.
Proof. revert n; induction m; intros []; try easy; intros [->%same_expr ?]%andb_prop; f_equal; auto. Qed.

Lemma plus_value P S : total (plus P S) = total P + total S.
Proof.
  assert (term : forall c m P, total (add_term c m P) = Q2R c * size m + total P).
  { clear; induction P as [| [d n] P IH]; cbn [add_term]; [now values |].
    destruct (same m n) eqn:E; [apply same_sound in E as -> | destruct product_before; values; rewrite ?IH; ring].
    destruct Qeq_bool eqn:Z; values; [| ring].
    apply Qeq_bool_eq, Qeq_eqR in Z; rewrite Q2R_plus, Q2R_whole in Z; nra. }
  unfold plus; induction P as [| [c m] P IH]; cbn [fold_right fst snd]; rewrite ?term, ?IH; values; ring.
Qed.
Hint Rewrite written_value scale_value plus_value product_app : normal.

Lemma power_plus x a b : x ^^ (a + b) = x ^^ a * x ^^ b.
Proof. unfold power; destruct Rlt_dec; [apply Rpower_plus | ring]. Qed.
Lemma power_whole x n : 0 < x -> x ^^ IZR n = powerRZ x n.
Proof. intros; now rewrite power_Rpower, powerRZ_Rpower. Qed.
Lemma power_scaled a x e : 0 <= a -> (a * x) ^^ e = a ^^ e * x ^^ e.
Proof. intros; destruct (Rle_dec 0 x); [now apply power_mult | rewrite (power_nonpos x), power_nonpos; nra]. Qed.
Lemma power_inverse x : 0 <= x -> x ^^ (-1) = / x.
Proof. intros [H | <-]; [rewrite power_whole by easy; simpl; f_equal; ring | now rewrite power_0_l, Rinv_0]. Qed.

Definition above_zero (c : Q) := (0 <? Qnum c)%Z.
Lemma above_zero_sound c : above_zero c = true -> 0 < Q2R c.
Proof. intros H%Z.ltb_lt; apply ratio_pos; now apply IZR_lt. Qed.

Lemma as_powers_value c : 0 < Q2R c -> size (as_powers c) = Q2R c.
Proof.
  intros H; unfold as_powers; destruct (_ &&& _) eqn:E; [| values; rewrite power_1_r; lra].
  apply andb_prop in E as [E <-%Qeq_bool_eq%Qeq_eqR]; clear H.
  induction (factors c) as [| t l IH]; cbn [map fold_right]; values; [easy |].
  apply andb_prop in E as [E%Z.ltb_lt%IZR_lt ?]; now rewrite IH, Q2R_power, Q2R_whole, power_whole.
Qed.

Section Level.
(* The normal form of exponents and of bases, one level down. *)
Variable inner : expr -> polynomial.
Hypothesis inner_value : forall e, total (inner e) = val e.
Ltac level := repeat (values; rewrite ?inner_value).

Fixpoint insert f (m : monomial) :=
  match m with
  | [] => [f]
  | g :: rest =>
      match match f, g with
            | Binary Power b x, Binary Power c y =>
                if expr_beq b c then Some (Binary Power b (written (inner (x + y)%E))) else None
            | _, _ => None
            end with
      | Some h => h :: rest
      | None => if before f g then f :: m else g :: insert f rest
      end
  end.

Lemma insert_value f m : size (insert f m) = val f * size m.
Proof.
  induction m as [| g m IH]; [easy |]; cbn [insert].
  destruct (match f with Binary Power _ _ => _ | _ => _ end) as [h |] eqn:E;
    [| destruct before; values; rewrite ?IH; ring].
  destruct f as [| | | | | | | [] b x]; try easy; destruct g as [| | | | | | | [] c y]; try easy.
  destruct (expr_beq b c) eqn:B; [apply same_expr in B as ->; injection E as <- | easy].
  level; rewrite power_plus; ring.
Qed.

Definition sum_over (f : Q -> monomial -> polynomial) (P : polynomial) :=
  fold_right (fun t => plus (f (fst t) (snd t))) [] P.
Lemma sum_over_value f P x : (forall c m, total (f c m) = Q2R c * size m * x) -> total (sum_over f P) = total P * x.
Proof. intros H; unfold sum_over; induction P as [| [c m] P IH]; cbn [fold_right]; values; rewrite ?H, ?IH; ring. Qed.

Definition distribute P S :=
  sum_over (fun c m => sum_over (fun d n => [(Qred (c * d), fold_right insert n m)]) S) P.
Lemma distribute_value P S : total (distribute P S) = total P * total S.
Proof.
  apply sum_over_value; intros c m; rewrite Rmult_comm; apply sum_over_value; intros d n; values.
  replace (size (fold_right insert n m)) with (size m * size n); [ring |].
  induction m as [| f m IH]; cbn [fold_right]; rewrite ?insert_value, <- ?IH; values; ring.
Qed.

(* Takes the whole part of the exponent out of a power of a number or of a sum. *)
Definition absorb f :=
  match f with
  | Binary Power b x =>
      let X := inner x in let k := Qfloor (constant_term X) in
      let rest _ := match inner (x - $k)%E with [] => one | Y => single (Binary Power b (written Y)) end in
      match X, fraction b with
      | [], _ => if shows Greater (sign b) then one else single f
      | _, Some c => if above_zero c &&& (Z.abs k <=? 20000)%Z then scale (c ^ k) (rest tt) else single f
      | _, None => if compound b &&& (0 <? k)%Z &&& (k <=? 16)%Z &&& shows AtLeast (sign b)
                   then distribute (inner (Binary Pow b $k)) (rest tt) else single f
      end
  | _ => single f
  end.

Lemma absorb_value f : total (absorb f) = val f.
Proof.
  destruct f as [| | | | | | | [] b x]; try apply single_value; unfold absorb.
  generalize (Qfloor (constant_term (inner x))); intros k.
  set (rest := match inner (x - $k)%E with [] => one | _ => _ end).
  assert (R : 0 < val b -> val b ^^ val x = powerRZ (val b) k * total rest).
  { intros B; pose proof (inner_value (x - $k)%E) as E; unfold rest.
    replace (val x) with (IZR k + val (x - $k)%E) by (values; ring); rewrite power_plus, power_whole, <- E by easy.
    destruct (inner (x - $k)%E); [values; rewrite power_whole; simpl; lra | now rewrite single_value, binary_value, written_value]. }
  clearbody rest; pose proof (inner_value x) as E; destruct (inner x).
  { destruct shows eqn:S; [answers honest | apply single_value]; values; rewrite <- E, sum_nil, power_whole; simpl; lra. }
  destruct (fraction b) as [c |] eqn:F; destruct (_ &&& _) eqn:T; try apply single_value; answers honest.
  - apply (fraction_value v) in F; values; rewrite R, Q2R_power, F; [easy | rewrite F; now apply above_zero_sound].
  - rewrite distribute_value; level; rewrite raise_whole by lia.
    destruct (Rlt_dec 0 (val b)); [now rewrite R |]; replace (val b) with 0 by lra.
    destruct k; try discriminate; simpl; rewrite power_0_l, pow_i by lia; ring.
Qed.

Definition settle := sum_over (fun c m => fold_right (fun f => distribute (absorb f)) [(c, [])] m).
Lemma settle_value P : total (settle P) = total P.
Proof.
  rewrite <- (Rmult_1_r (total P)); apply sum_over_value; intros c m.
  induction m as [| f m IH]; cbn [fold_right]; rewrite ?distribute_value, ?absorb_value, ?IH; values; ring.
Qed.

(* Multiplying a sum out may bring two powers of one number together again. *)
Definition times P S := settle (settle (distribute P S)).
Lemma times_value P S : total (times P S) = total P * total S.
Proof. unfold times; now rewrite !settle_value, distribute_value. Qed.
Hint Rewrite times_value : normal.

Definition raise_each x (m : monomial) := fold_right (fun f => times (single
  match f with Binary Power b y => Binary Power b (written (inner (y * x)%E)) | _ => Binary Power f x end)) one m.

Lemma raise_each_value x m : every is_power m = true -> total (raise_each x m) = size m ^^ val x.
Proof.
  unfold raise_each; induction m as [| f m IH]; cbn [fold_right]; [values; rewrite power_1_l; lra |].
  intros [F H]%andb_prop; destruct f as [| | | | | | | [] b y]; try easy.
  rewrite times_value, IH by easy; level; rewrite power_scaled, power_power by apply power_nonneg; ring.
Qed.

(* A monomial of powers with the value of P, if P is one. *)
Definition powers (P : polynomial) :=
  match P with
  | [(c, m)] => if above_zero c &&& every is_power (as_powers c ++ m) then Some (as_powers c ++ m) else None
  | _ => None
  end.
Lemma powers_value P m : powers P = Some m -> every is_power m = true /\ size m = total P.
Proof.
  destruct P as [| [c n] []]; try easy; unfold powers; destruct (_ &&& _) eqn:E; [passed; intros [= <-] | easy].
  values; rewrite as_powers_value by now apply above_zero_sound. split; [easy | ring].
Qed.

(* A guess at the greatest power of b that every term of P holds. *)
Definition common_exponent (P : polynomial) b :=
  let exponents := map (fun t => exponent_in (snd t) b) P in let first := hd $0 exponents in
  let least l := constant (fold_right Qmin (hd 0%Q l) l) in
  let steps := map (fun x => inner (x - first)%E) exponents in
  if every (every (fun t => same (snd t) [])) steps then inner (first + least (map constant_term steps))%E
  else inner (least (map (fun x => constant_term (inner x)) exponents)).

Fixpoint common_factor P (candidates : monomial) :=
  match candidates with
  | [] => None
  | Binary Power b _ :: rest =>
      match common_exponent P b with
      | [] => common_factor P rest
      | X => if shows Greater (sign b) then Some (b, written X) else common_factor P rest
      end
  | _ :: rest => common_factor P rest
  end.

Lemma common_factor_positive P candidates b x : common_factor P candidates = Some (b, x) -> 0 < val b.
Proof.
  induction candidates as [| [| | | | | | | [] c y] rest IH]; try easy; cbn [common_factor].
  destruct common_exponent; [easy |]; destruct shows eqn:S; [answers honest; now intros [= <- _] | easy].
Qed.

(* Writes P as a positive monomial times a sum with no common factor, no denominator, and 1 or -1 for its leading coefficient. *)
Fixpoint pull rounds (P : polynomial) : monomial * polynomial :=
  match rounds, common_factor P (nodup expr_eq_dec (flat_map snd P)) with
  | S rounds, Some (b, x) =>
      let '(m, T) := pull rounds (times P (single (Binary Power b (written (inner (- x)%E))))) in (Binary Power b x :: m, T)
  | _, _ =>
      let c := Qabs (fst (hd (1%Q, []) P)) in
      match powers [(c, [])] with Some m => (m, scale (/ c) P) | None => ([], P) end
  end.

Definition pulled P '((m, T) : monomial * polynomial) := every is_power m = true /\ 0 < size m /\ total P = size m * total T.

Lemma pull_value rounds P : pulled P (pull rounds P).
Proof.
  assert (last : forall c P, pulled P match powers [(c, [])] with Some m => (m, scale (/ c) P) | None => ([], P) end).
  { clear P; intros c P; destruct powers as [m |] eqn:E; unfold pulled; [| values; repeat split; lra].
    assert (0 < Q2R c) by (unfold powers in E; destruct above_zero eqn:C; [now apply above_zero_sound | easy]).
    apply powers_value in E as [? ->]; values; repeat split; [easy | lra | field; lra]. }
  revert P; induction rounds as [| rounds IH]; intros P; cbn [pull]; [apply last |].
  destruct common_factor as [[b x] |] eqn:B; [apply common_factor_positive in B | apply last].
  match goal with |- context [pull rounds ?Q] => specialize (IH Q); destruct (pull rounds Q) as [m T] end.
  destruct IH as (M & positive & E); pose proof (power_pos _ (val x) B); split; [exact M |]; values; split; [nra |].
  rewrite Rmult_assoc, <- E; level; values.
  transitivity (total P * val b ^^ (val x + - val x)); [rewrite Rplus_opp_r, power_whole; simpl; lra | rewrite power_plus; ring].
Qed.

(* P as a product of powers, where it is positive. *)
Definition factored P :=
  match powers P with
  | Some m => m
  | None => let '(m, T) := pull 16 P in m ++ match powers T with Some n => n | None => [Binary Power (sum_of T) $1] end
  end.

Lemma powers_nonneg m : every is_power m = true -> 0 <= size m.
Proof.
  induction m as [| [| | | | | | | [] b x] m IH]; try easy; values; [lra |].
  intros H; apply Rmult_le_pos; [apply power_nonneg | now apply IH].
Qed.

Lemma factored_value P : every is_power (factored P) = true /\ size (factored P) = total P ^^ 1.
Proof.
  assert (whole : forall P m, powers P = Some m -> every is_power m = true /\ size m = total P ^^ 1).
  { intros T m [M <-]%powers_value; now rewrite power_1_r by now apply powers_nonneg. }
  unfold factored; destruct (powers P) eqn:E; [now apply whole | clear E].
  generalize (pull_value 16 P); destruct pull as [m T]; intros (M & positive & ->).
  set (n := match powers T with Some n => n | None => _ end).
  assert (every is_power n = true /\ size n = total T ^^ 1) as [N E].
  { unfold n; destruct powers eqn:E; [now apply whole | split; [easy | values; ring]]. }
  split; [| rewrite product_app, E, power_scaled, (power_1_r (size m)); lra].
  clear - M N; induction m as [| f m IH]; [easy |]; cbn [app every] in *; destruct (is_power f); auto.
Qed.

Definition real_power P x :=
  match P, powers (scale (-1) P) with [], _ | _, Some _ => [] | _, None => raise_each x (factored P) end.

Lemma real_power_value P x : total (real_power P x) = total P ^^ val x.
Proof.
  unfold real_power; destruct P as [| t P]; [now rewrite power_0_l | generalize (t :: P); clear t P; intros P].
  destruct powers as [m |] eqn:E.
  - apply powers_value in E as [M%powers_nonneg E]; revert E; values; intros; rewrite power_nonpos; lra.
  - destruct (factored_value P) as [M V]; now rewrite raise_each_value, V, power_power, Rmult_1_l.
Qed.
Hint Rewrite real_power_value : normal.

(* The oracle may know more about e as it was written, or about its normal form. *)
Definition signs_with e P := meet (sign e) (sign (written P)).
Lemma signs_with_sound r e P : total P = val e -> shows r (signs_with e P) = true -> related r (val e) 0.
Proof. intros E; apply shows_sound, has_meet; [| rewrite <- E, <- written_value]; apply honest. Qed.

Definition opaque e :=
  let s := sign e in
  if shows AtLeast s then single (Binary Power e $1)
  else if shows AtMost s then scale (-1) (single (Binary Power (- e) $1)) else single e.
Lemma opaque_value e : total (opaque e) = val e.
Proof.
  unfold opaque; destruct (shows AtLeast _) eqn:S; [| clear S; destruct (shows AtMost _) eqn:S];
    answers honest; values; rewrite ?power_1_r; lra.
Qed.

Definition inverse e P :=
  let s := signs_with e P in
  if shows AtLeast s then real_power P $(-1)
  else if shows AtMost s then scale (-1) (real_power (scale (-1) P) $(-1))
  else times P (single (Binary Power (Binary Pow (written P) $2) $(-1))).

Lemma inverse_value e P : total P = val e -> total (inverse e P) = / val e.
Proof.
  intros E; unfold inverse; destruct (shows AtLeast _) eqn:S; [| clear S; destruct (shows AtMost _) eqn:S];
    try (apply (signs_with_sound _ _ _ E) in S; simpl in S); values; rewrite E, ?raise_whole by now right.
  all: rewrite power_inverse by (simpl; nra); simpl; rewrite ?Rinv_mult.
  all: destruct (Req_dec (val e) 0) as [-> |]; [rewrite Rinv_0; ring | now field].
Qed.

Definition absolute e P :=
  let s := signs_with e P in
  if shows AtLeast s then P else if shows AtMost s then scale (-1) P
  else opaque (Apply Abs (written (if above_zero (fst (hd (1%Q, []) P)) then P else scale (-1) P))).

Lemma absolute_value e P : total P = val e -> total (absolute e P) = Rabs (val e).
Proof.
  intros E; unfold absolute; destruct (shows AtLeast _) eqn:S; [| clear S; destruct (shows AtMost _) eqn:S];
    try (apply (signs_with_sound _ _ _ E) in S; simpl in S); rewrite ?opaque_value;
    try destruct (above_zero (fst (hd (1%Q, []) P))); values; rewrite E; unfold Rabs; repeat destruct Rcase_abs; lra.
Qed.

Definition repeated P n := Pos.iter (times P) one n.
Lemma repeated_value P n : total (repeated P n) = total P ^ Pos.to_nat n.
Proof.
  unfold repeated; rewrite Pos2Nat.inj_iter; induction (Pos.to_nat n) as [| k IH]; [values; simpl; ring |].
  cbn [nat_rect pow]; now rewrite times_value, IH.
Qed.

Definition raised e P x :=
  let general _ :=
    if shows AtLeast (signs_with e P) then real_power P x else opaque (Binary Pow (written P) x) in
  match integer x with
  | Some (Zpos n) => if (n <=? 32)%positive then repeated P n else general tt
  | Some (Zneg n) => if (n <=? 32)%positive then repeated (inverse e P) n else general tt
  | Some Z0 => if shows Unequal (sign e) then one else general tt
  | None => general tt
  end.

Lemma raised_value e P x : total P = val e -> total (raised e P x) = val e ** val x.
Proof.
  intros E; unfold raised; set (general := if shows AtLeast _ then _ else _).
  assert (G : total general = val e ** val x).
  { unfold general; destruct shows eqn:S; rewrite ?opaque_value; values; rewrite E; [| easy].
    apply (signs_with_sound _ _ _ E), Rge_le in S; now rewrite raise_nonneg. }
  clearbody general; destruct (integer x) as [[| n | n] |] eqn:N;
    [destruct shows eqn:S | destruct Pos.leb .. |]; try exact G; answers honest;
    rewrite (integer_value v _ _ N), raise_whole by (auto; now right).
  - values; simpl; ring.
  - now rewrite repeated_value, E.
  - rewrite repeated_value, inverse_value by easy; apply pow_inv.
Qed.

(* The facts may know the sign of a base only as it was written. *)
Definition powered e P x := if expr_beq x $1 &&& shows AtLeast (sign e) then P else real_power P x.

Lemma powered_value e P x : total P = val e -> total (powered e P x) = val e ^^ val x.
Proof.
  intros E; unfold powered; destruct (_ &&& _) eqn:S; [| values; now rewrite E].
  apply andb_prop in S as [->%same_expr S]; answers honest; values; rewrite power_1_r; lra.
Qed.

Definition euler := Apply Exp $1.

(* A base b and a number k, if the factor f is k * ln b. *)
Definition as_logarithm f :=
  match f with
  | Apply Ln b => Some (b, $1)
  | Binary Power (Apply Ln b as g) $1 => if shows AtLeast (sign g) then Some (b, $1) else None
  | Binary Power (Apply Negate (Apply Ln b) as g) $1 => if shows AtLeast (sign g) then Some (b, $(-1)) else None
  | _ => None
  end.

Lemma as_logarithm_value f b k : as_logarithm f = Some (b, k) -> val f = val k * ln (val b).
Proof.
  unfold as_logarithm; repeat match goal with |- match ?x with _ => _ end = _ -> _ => destruct x eqn:?; try discriminate end;
    intros [= <- <-]; answers honest; values; rewrite ?power_1_r; lra.
Qed.

(* exp (c * ln b * rest) is a power of b, and any other exponential is a power of e. *)
Fixpoint exponential x (m : monomial) :=
  match m with
  | [] => Binary Power euler x
  | f :: rest =>
      match as_logarithm f with
      | Some (b, k) => if shows Greater (sign b) then Binary Power b (k * x * product_of rest) else exponential (x * f)%E rest
      | None => exponential (x * f)%E rest
      end
  end.

Lemma exponential_value m x : val (exponential x m) = exp (val x * size m).
Proof.
  revert x; induction m as [| f m IH]; intros x; cbn [exponential].
  - unfold euler; values; rewrite power_Rpower by apply exp_pos; unfold Rpower; now rewrite ln_exp.
  - destruct as_logarithm as [[b k] |] eqn:E; [destruct shows eqn:S |]; try (rewrite IH; values; f_equal; ring).
    answers honest; values; rewrite power_Rpower, (as_logarithm_value _ _ _ E) by easy; unfold Rpower; f_equal; ring.
Qed.

Definition exp_of (P : polynomial) :=
  fold_right (fun t => times (inner (exponential (constant (fst t)) (snd t)))) one P.
Lemma exp_of_value P : total (exp_of P) = exp (total P).
Proof.
  unfold exp_of; induction P as [| [c m] P IH]; cbn [fold_right]; [values; rewrite exp_0; ring |].
  rewrite times_value, IH, inner_value, exponential_value; values; now rewrite exp_plus.
Qed.

Fixpoint logarithms (m : monomial) : option polynomial :=
  match m with
  | [] => Some []
  | Binary Power b x :: rest =>
      if shows Greater (sign b)
      then option_map (plus (times (inner x) (if expr_beq b euler then one else opaque (Apply Ln b)))) (logarithms rest)
      else None
  | _ => None
  end.

Lemma logarithms_value m P : logarithms m = Some P -> size m = exp (total P).
Proof.
  revert P; induction m as [| f m IH]; intros P; [intros [= <-]; symmetry; apply exp_0 |].
  destruct f as [| | | | | | | [] b x]; try easy; cbn [logarithms].
  destruct shows eqn:S; [answers honest | easy]; destruct (logarithms m); [intros [= <-] | easy].
  rewrite plus_value, times_value, exp_plus, <- IH, inner_value, product_cons by easy; f_equal.
  cbn [value operate]; rewrite power_Rpower by easy; unfold Rpower; do 2 f_equal.
  destruct (expr_beq b euler) eqn:B; [apply same_expr in B as ->; unfold euler | rewrite opaque_value]; values; rewrite ?ln_exp; ring.
Qed.

Definition ln_of P := match logarithms (factored P) with Some L => L | None => opaque (Apply Ln (written P)) end.
Lemma ln_of_value P : total (ln_of P) = ln (total P).
Proof.
  unfold ln_of; destruct logarithms as [L |] eqn:E; [apply logarithms_value in E | now rewrite opaque_value; values].
  rewrite (proj2 (factored_value P)) in E; pose proof (exp_pos (total L)).
  destruct (Rle_dec (total P) 0); [rewrite power_nonpos in E | rewrite power_1_r in E; [rewrite E, ln_exp |]]; lra.
Qed.

Fixpoint level e : polynomial :=
  match e with
  | Number n d k =>
      match fraction e with
      | Some c => if Qeq_bool c 0 then [] else [(c, [])]
      | None => scale (n # d) (real_power [(10%Q, [])] $k)
      end
  | Apply Negate a => scale (-1) (level a)
  | Apply Exp a => exp_of (level a)
  | Apply Ln a => ln_of (level a)
  | Apply Abs a => absolute a (level a)
  | Binary o a b =>
      let A := level a in let B := level b in
      let distance _ := absolute (a - b)%E (plus A (scale (-1) B)) in
      match o with
      | Add => plus A B | Sub => plus A (scale (-1) B) | Mul => times A B | Div => times A (inverse b B)
      | Pow => raised a A (written B) | Power => powered a A (written B)
      | Min => scale (1 # 2) (plus (plus A B) (scale (-1) (distance tt)))
      | Max => scale (1 # 2) (plus (plus A B) (distance tt))
      end
  | _ => opaque e
  end.

Lemma level_value e : total (level e) = val e.
Proof.
  induction e as [n d k | | | | | | f a IH | o a IHa b IHb]; try apply opaque_value; cbn [level].
  - destruct fraction as [c |] eqn:F; [rewrite (fraction_value v _ _ F) |].
    2: { values; cbn [value]; rewrite numeral_value, power_whole, Rmult_1_r, Rplus_0_r by lra; reflexivity. }
    destruct Qeq_bool eqn:Z; [apply Qeq_bool_eq, Qeq_eqR in Z as -> |]; values; ring.
  - destruct f; rewrite ?opaque_value, ?exp_of_value, ?ln_of_value, ?(absolute_value _ _ IH); values; rewrite ?IH; lra.
  - assert (D := absolute_value (a - b)%E (plus (level a) (scale (-1) (level b))) ltac:(values; lra)).
    destruct o; rewrite ?(raised_value _ _ _ IHa), ?(powered_value _ _ _ IHa); values; rewrite ?(inverse_value _ _ IHb), ?D, ?IHa, ?IHb; try lra;
      values; unfold Q2R, Rmin, Rmax, Rabs; simpl; destruct Rle_dec, Rcase_abs; lra.
Qed.
End Level.

Fixpoint normal_to depth e := match depth with O => single e | S d => level (normal_to d) e end.
Lemma normal_to_value depth e : total (normal_to depth e) = val e.
Proof. revert e; induction depth; [apply single_value | now apply level_value]. Qed.

Definition normal e := written (normal_to 10 e).
Lemma normal_value e : val (normal e) = val e.
Proof. unfold normal; now rewrite written_value, normal_to_value. Qed.

(** * Signs *)

Definition divisor f :=
  match f with
  | Binary Power b x => compound b &&& above_zero (- constant_term (normal_to 10 x)) &&& shows Greater (sign b)
  | _ => false
  end.

(* Multiplies by the sums that P divides by, which keeps its sign. *)
Fixpoint cleared rounds (P : polynomial) :=
  match rounds, find divisor (flat_map snd P) with
  | S rounds, Some (Binary Power b _) =>
      if shows Greater (sign b) then cleared rounds (times (normal_to 10) P (single (Binary Power b $1))) else P
  | _, _ => P
  end.

Lemma cleared_sign rounds P s : has s (total (cleared rounds P)) -> has s (total P).
Proof.
  revert P; induction rounds as [| n IH]; intros P; [easy |]; cbn [cleared].
  destruct find as [[| | | | | | | [] b x] |]; try easy; destruct shows eqn:S; [answers honest | easy].
  intros H%IH; rewrite times_value, single_value in H by apply normal_to_value.
  cbn [value operate] in H; pose proof (power_pos _ (numeral 1 1 0) S); clear IH.
  set (x1 := total P) in *; set (y := _ ^^ _) in *; destruct H as (? & ? & ?); repeat split;
    [destruct below | destruct zero | destruct above]; nra.
Qed.

Definition polynomial_sign P := meet (sign (written P)) (sign (written (cleared 12 P))).

Lemma polynomial_sign_sound P : has (polynomial_sign P) (total P).
Proof. apply has_meet; [| apply (cleared_sign 12)]; rewrite <- written_value; apply honest. Qed.

Definition exact_sign e :=
  let s := sign e in
  if shows Less s ||| shows Greater s ||| shows Equal s then s else meet s (polynomial_sign (normal_to 10 e)).

Lemma exact_sign_sound : oracle v exact_sign.
Proof.
  intros e; unfold exact_sign; destruct (_ ||| _); [apply honest |]; apply has_meet; [apply honest |].
  rewrite <- (normal_to_value 10 e); apply polynomial_sign_sound.
Qed.
End Normal.
